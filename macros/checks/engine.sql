{# Spark and Databricks. Where a script cannot catch an error, the check stops here with the engine's own message. #}
{% macro check_scripts(results) %}
    {% do log('Trying a SQL script, which needs a SQL warehouse, Runtime 16.3 or Spark 4.2', info=true) %}
    {% set advice = 'Use a SQL warehouse, or a shared cluster on Runtime 16.3 or later.' %}
    {% set answer = lakeflow_monitor.attempt('select 1 as one') %}
    {% do lakeflow_monitor.report_check(results, 'pass' if answer.rows else 'fail', 'A script returns its last select', advice) %}

    {% set failure = lakeflow_monitor.attempt('select * from lakeflow_no_such_table').failure or '' %}
    {% do lakeflow_monitor.report_check(results, 'pass' if failure.startswith(lakeflow_monitor.lasting_causes()['42P01']) else 'warn',
        'A script catches a failed read, and tells its cause', advice ~ ' Until then, source_status only says that a read failed.') %}
    {% if target.type == 'databricks' %}
        {% do lakeflow_monitor.report_check(results, 'pass' if 'lakeflow_no_such_table' in failure else 'warn',
            'A script can quote an error', 'Query an unreadable source by hand to see its error.') %}
    {% endif %}
{% endmacro %}


{# Databricks. Gives whether the catalog can be used. #}
{% macro check_catalog(results) %}
    {% set catalog = lakeflow_monitor.own_relation('event_archive').database %}
    {% set failure = lakeflow_monitor.attempt_command('show schemas in ' ~ lakeflow_monitor.quoted([catalog])).failure %}
    {% set others = lakeflow_monitor.spark_show('catalogs').rows | map(attribute='catalog') | list if failure else [] %}
    {% do lakeflow_monitor.report_check(results, 'fail' if failure else 'pass', 'The catalog ' ~ catalog ~ ' can be used',
        'Grant USE CATALOG on it, or name another in the bundle\'s variable catalog, or in LAKEFLOW_CATALOG. A newer workspace may have no main, '
        ~ 'and has a catalog of its own name. This identity sees: ' ~ (others[:20] | join(', ') or 'none') ~ '. ' ~ failure) %}
    {{ return(not failure) }}
{% endmacro %}


{# Tries each schema that the models go to. The archive's is first, and is the one that the sources are tried on. #}
{% macro check_schemas(results, sources, is_allowed) %}
    {% set schemas = [lakeflow_monitor.own_relation('event_archive').without_identifier()] %}
    {% for node in lakeflow_monitor.own_models() | unique(attribute='schema') if node.schema != schemas[0].schema %}
        {% do schemas.append(lakeflow_monitor.own_relation(node.name).without_identifier()) %}
    {% endfor %}
    {% set advice = 'Grant USE CATALOG and CREATE SCHEMA, or have an admin create the schema, and grant USE SCHEMA and CREATE TABLE on it.' %}
    {% set or_do_without = ' Or keep to one schema: see +schema in the dbt_project.yml of lakeflow_monitor.' %}
    {% for schema in schemas %}
        {% if is_allowed %}
            {% do lakeflow_monitor.check_writes(results, schema, sources if loop.first else [], advice ~ ('' if loop.first else or_do_without)) %}
        {% else %}
            {% do lakeflow_monitor.report_check(results, 'skip', schema ~ ' takes our tables',
                "It is tried only with --args '{write: true}', on a scratch table that is dropped again.") %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# Does to a scratch table what a build does to ours, and drops it. Like dbt, it asks for no right to create a schema that exists. #}
{% macro check_writes(results, schema, sources, schema_advice) %}
    {% set scratch = schema ~ '.lakeflow_check_' ~ invocation_id[:8] %}
    {% set reads = lakeflow_monitor.reads_of_all(sources | selectattr('kind', 'in', ['pipeline_id', 'dataset']) | list or sources[:1]) %}
    {% set create %}
        {% if lakeflow_monitor.attempt_command('describe schema ' ~ schema).failure %}create schema if not exists {{ schema }};{% endif %}
        create table {{ scratch }} (event_id string, event_at timestamp) using delta
        cluster by (event_at) tblproperties ('delta.enableDeletionVectors' = 'true')
    {% endset %}
    {% set merge %}
        merge into {{ scratch }} as kept
        using (select 'check' as event_id, max(event_at) as event_at from {{ scratch }}) as arrived on kept.event_id = arrived.event_id
        when matched then update set *
        when not matched then insert *
    {% endset %}
    {% set steps = [(schema ~ ' takes a clustered table with deletion vectors', create, schema_advice)] %}
    {% for read in reads[:1] %}
        {% set insert %}
            insert into {{ scratch }} select event_id, event_at from ({{ lakeflow_monitor.normalised([read]) }}) as events limit 10
        {% endset %}
        {% do steps.append(('A script can insert from ' ~ read.source.name, insert, 'Publish the log as a table, and use the key table.')) %}
    {% endfor %}
    {% do steps.append(('A merge may read its own target', merge, 'Use a SQL warehouse.')) if reads %}

    {% for claim, command, advice in steps %}
        {% set failure = lakeflow_monitor.attempt_command(command).failure %}
        {% do lakeflow_monitor.report_check(results, 'fail' if failure else 'pass', claim, advice ~ ' ' ~ failure) %}
        {% if failure %}{% break %}{% endif %}
    {% endfor %}
    {% do lakeflow_monitor.attempt_command('drop table if exists ' ~ scratch) %}
{% endmacro %}
