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


{# Does to a scratch table what a build does to ours, and drops it. #}
{% macro check_writes(results, sources, is_allowed) %}
    {% set archive = lakeflow_monitor.own_relation('event_archive') %}
    {% set schema = archive.without_identifier() %}
    {% if not is_allowed %}
        {% do lakeflow_monitor.report_check(results, 'skip', schema ~ ' takes our tables',
            "It is tried only with --args '{write: true}', on a scratch table that is dropped again.") %}
        {{ return('') }}
    {% endif %}

    {% set scratch = archive.incorporate(path={'identifier': 'lakeflow_check_' ~ invocation_id[:8]}) %}
    {% set reads = lakeflow_monitor.reads_of_all(sources | selectattr('kind', 'in', ['pipeline_id', 'dataset']) | list or sources[:1]) %}
    {% set create %}
        create schema if not exists {{ schema }};
        create table {{ scratch }} (event_id string, event_at timestamp) using delta
        cluster by (event_at) tblproperties ('delta.enableDeletionVectors' = 'true')
    {% endset %}
    {% set merge %}
        merge into {{ scratch }} as kept
        using (select 'check' as event_id, max(event_at) as event_at from {{ scratch }}) as arrived on kept.event_id = arrived.event_id
        when matched then update set *
        when not matched then insert *
    {% endset %}
    {% set steps = [(schema ~ ' takes a clustered table with deletion vectors', create,
        'Grant USE CATALOG and CREATE SCHEMA, or USE SCHEMA and CREATE TABLE on the schema.')] %}
    {% for read in reads[:1] %}
        {% set insert %}
            insert into {{ scratch }} select event_id, event_at from ({{ lakeflow_monitor.normalised([read]) }}) as events limit 10
        {% endset %}
        {% do steps.append(('A script can insert from ' ~ read.source.name, insert, 'Publish the log as a table, and use the key table.')) %}
    {% endfor %}
    {% do steps.append(('A merge may read its own target', merge, 'Use a SQL warehouse.')) %}

    {% for claim, command, advice in steps %}
        {% set failure = lakeflow_monitor.attempt_command(command).failure %}
        {% do lakeflow_monitor.report_check(results, 'fail' if failure else 'pass', claim, advice ~ ' ' ~ failure) %}
        {% if failure %}{% break %}{% endif %}
    {% endfor %}
    {% do lakeflow_monitor.attempt_command('drop table if exists ' ~ scratch) %}
{% endmacro %}
