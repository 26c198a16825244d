{# The rows of a query, as dicts. #}
{% macro fetch(sql) %}
    {% set result = run_query(sql) %}
    {% set rows = [] %}
    {% for row in result.rows %}
        {% do rows.append(dict(zip(result.column_names, row))) %}
    {% endfor %}
    {{ return(rows) }}
{% endmacro %}


{# Runs one write and commits it, so that DuckDB has Delta's unit of work: the statement. #}
{% macro execute_write(sql) %}
    {% call statement('main' if model.resource_type in ('model', 'seed') else 'write') %}{{ sql }}{% endcall %}
    {% do adapter.commit() %}
{% endmacro %}


{#
    Runs a query that may fail, and gives {rows, failure}. With `into`, the rows are inserted there instead.
    Jinja cannot catch an error, so the engine must.
#}
{% macro attempt(query, into=none) %}
    {{ return(adapter.dispatch('attempt', 'lakeflow_monitor')(query, into)) }}
{% endmacro %}

{# A handler cannot quote the error on Spark, which lacks GET DIAGNOSTICS, so each likely SQLSTATE has its own. #}
{% macro spark__attempt(query, into) %}
    {% set causes = {
        '42P01': 'The table or view does not exist.',
        '42704': 'The catalog, schema or pipeline does not exist.',
        '42K03': 'The path does not exist, or matches no file.',
        '42501': 'Permission is denied. event_log() serves only the pipeline\'s owner; a table needs SELECT.',
        '42703': 'A column of an event log is missing. For the pipeline_events table, use the key system_table.',
        '42883': 'This engine has no event_log() function. Publish the log as a table and use table.',
    } %}
    {% set script %}
        begin
            {%- for sqlstate, cause in causes.items() %}
            declare exit handler for sqlstate '{{ sqlstate }}' select {{ lakeflow_monitor.literal(cause) }} as lakeflow_failure;
            {%- endfor %}
            declare exit handler for sqlexception
                select 'Reading it failed. Query it by hand to see the error.' as lakeflow_failure;
            {% if into -%}
                insert into {{ into }} {{ query }};
                select cast(null as string) as lakeflow_failure;
            {%- else -%}
                {{ query }};
            {%- endif %}
        end
    {% endset %}
    {% set rows = lakeflow_monitor.fetch(script) %}
    {% set failure = rows[0].get('lakeflow_failure') if rows else none %}
    {{ return({'rows': [] if failure else rows, 'failure': failure}) }}
{% endmacro %}

{#
    DuckDB has no handlers, but json_serialize_plan returns what planning would raise: a missing table, a broken view,
    a bad Parquet footer. An insert is not tried first, since its parts were.
#}
{% macro duckdb__attempt(query, into) %}
    {% if into %}
        {% do lakeflow_monitor.execute_write('insert into ' ~ into ~ ' ' ~ query) %}
        {{ return({'rows': [], 'failure': none}) }}
    {% endif %}
    {% set plan = lakeflow_monitor.fetch('select json_serialize_plan(' ~ lakeflow_monitor.literal(query) ~ ") ->> 'error_message' as message")[0] %}
    {# Some sound plans cannot be written out. They were planned all the same. #}
    {% if plan.message and not modules.re.search('(?i)(support|implement).* serializ|serializ.* not ', plan.message) %}
        {{ return({'rows': [], 'failure': plan.message.splitlines()[0]}) }}
    {% endif %}
    {{ return({'rows': lakeflow_monitor.fetch(query), 'failure': none}) }}
{% endmacro %}


{# Why the table of this dotted name cannot be read; none when it can. #}
{% macro reason_unreadable(name) %}
    {% if not lakeflow_monitor.name_parts(name) %}
        {{ return('Write its name as catalog.schema.table.') }}
    {% endif %}
    {% set one_row = 'select * from ' ~ lakeflow_monitor.quoted_table(name) ~ ' limit 1' %}
    {{ return(lakeflow_monitor.attempt('select count(*) as row_count from (' ~ one_row ~ ') as probe').failure) }}
{% endmacro %}


{# With keep, an existing table is left alone: a stale relation cache can then never cost the archive. #}
{% macro create_table(relation, query, cluster_by=none, keep=false) -%}
    {{ 'create table if not exists' if keep else 'create or replace table' }} {{ relation }}
    {{ adapter.dispatch('table_layout', 'lakeflow_monitor')(cluster_by) }}
    as {{ query }}
{%- endmacro %}

{% macro spark__table_layout(cluster_by) -%}
    using delta {% if cluster_by %}cluster by ({{ cluster_by | join(', ') }}){% endif %}
{%- endmacro %}

{% macro duckdb__table_layout(cluster_by) -%}
{%- endmacro %}


{# Replaces every row of a table, all or nothing. #}
{% macro overwrite(relation, query) -%}
    {{ return(adapter.dispatch('overwrite', 'lakeflow_monitor')(relation, query)) }}
{%- endmacro %}

{% macro spark__overwrite(relation, query) -%}
    insert overwrite {{ relation }} {{ query }}
{%- endmacro %}

{% macro duckdb__overwrite(relation, query) -%}
    delete from {{ relation }}; insert into {{ relation }} {{ query }}
{%- endmacro %}


{# A select of no rows, from a dict of column names and types. #}
{% macro no_rows(columns) -%}
    select
        {%- for name, type in columns.items() %}
        cast(null as {{ type }}) as {{ name }}{{ ',' if not loop.last }}
        {%- endfor %}
    where false
{%- endmacro %}


{# The newest loaded_at of a table, in microseconds; none when it is empty. #}
{% macro newest_load(relation) %}
    {% set micros = lakeflow_monitor.fetch('select ' ~ lakeflow_monitor.micros('max(loaded_at)') ~ ' as micros from ' ~ relation)[0].micros %}
    {{ return(none if micros is none else micros | int) }}
{% endmacro %}
