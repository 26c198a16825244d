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
    {% call statement('main' if model is defined and model.resource_type in ('model', 'seed') else 'write') %}{{ sql }}{% endcall %}
    {% do adapter.commit() %}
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


{#
    Updates or inserts the query's rows by their key. A condition on `kept` says which other rows to delete. Delta lets a
    merge read its own target only through a view, and on dbt 2 DuckDB keeps no temporary one between statements.
#}
{% macro merge_rows(relation, query, key, columns, delete_others_if=none) %}
    {% set view = none if target.type == 'duckdb' else lakeflow_monitor.quoted([relation.identifier ~ '__fresh']) %}
    {% do lakeflow_monitor.execute_write('create or replace temporary view ' ~ view ~ ' as ' ~ query) if view %}
    {% set merge %}
        merge into {{ relation }} as kept
        using {{ view or '(' ~ query ~ ')' }} as fresh
            on {% for name in key %}kept.{{ name }} = fresh.{{ name }}{{ ' and ' if not loop.last }}{% endfor %}
        when matched then update set {% for name in columns %}{{ name }} = fresh.{{ name }}{{ ', ' if not loop.last }}{% endfor %}
        when not matched then insert ({{ columns | join(', ') }}) values (fresh.{{ columns | join(', fresh.') }})
        {% if delete_others_if %}when not matched by source and {{ delete_others_if }} then delete{% endif %}
    {% endset %}
    {% do lakeflow_monitor.execute_write(merge) %}
{% endmacro %}


{# A select of no rows, from a dict of column names and types. #}
{% macro no_rows(columns) -%}
    select
        {%- for name, type in columns.items() %}
        cast(null as {{ type }}) as {{ name }}{{ ',' if not loop.last }}
        {%- endfor %}
    where false
{%- endmacro %}


{# These columns of a table as it is stored now. One that the table lacks is null, and without the table there are no rows. #}
{% macro stored_rows(name, columns) -%}
    {%- set relation = load_cached_relation(lakeflow_monitor.own_relation(name)) if execute else none -%}
    {%- set stored = get_columns_in_query('select * from ' ~ relation) if relation else [] -%}
    select
        {%- for name, type in columns.items() %}
        {{ name if name in stored else 'cast(null as ' ~ type ~ ') as ' ~ name }}{{ ',' if not loop.last }}
        {%- endfor %}
    {{ 'from ' ~ relation if relation else 'where false' }}
{%- endmacro %}


{# The newest loaded_at of a table, in microseconds; none when it is empty. #}
{% macro newest_load(relation) %}
    {% set micros = lakeflow_monitor.fetch('select ' ~ lakeflow_monitor.micros('max(loaded_at)') ~ ' as micros from ' ~ relation)[0].micros %}
    {{ return(none if micros is none else micros | int) }}
{% endmacro %}
