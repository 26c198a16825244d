{#
    Loads our seeds as a spreadsheet saves them. dbt's own loader takes one delimiter, needs the header on the first line,
    fails at a spare cell, and on Spark breaks at an apostrophe. It has to be replaced, since dbt allows a seed no
    materialization of another name. dbt's loader still serves other seeds, dbt 2, and a project that installs the package.
#}
{% materialization seed, default %}
    {{ return(lakeflow_monitor.load_sheet() if lakeflow_monitor.is_sheet(model.name) else dbt.materialization_seed_default()) }}
{% endmaterialization %}

{% materialization seed, adapter='databricks' %}
    {{ return(lakeflow_monitor.load_sheet() if lakeflow_monitor.is_sheet(model.name) else dbt.materialization_seed_databricks()) }}
{% endmaterialization %}


{# dbt 2 parses a seed's file itself before it calls a materialization, and lets no macro read it. #}
{% macro is_sheet(name) %}
    {{ return(lakeflow_monitor.sheet_layout(name) and not lakeflow_monitor.is_dbt_2()) }}
{% endmacro %}


{# It loads every row under --empty too, since the next `dbt run` would take an empty table for an empty file. #}
{% macro load_sheet() %}
    {% set lines = lakeflow_monitor.seed_lines(model) %}
    {% set rows = lakeflow_monitor.sheet_rows(model, lines) %}
    {% set query = lakeflow_monitor.select_sheet_rows(rows, lakeflow_monitor.sheet_layout(model.name)) %}
    {% set relation = this.incorporate(type='table') %}
    {% set existing = load_cached_relation(this) %}
    {% do lakeflow_monitor.execute_write(lakeflow_monitor.create_table(relation, query)) %}
    {% do store_result('agate_table', response='OK', agate_table=lines) %}
    {{ return(lakeflow_monitor.finish_table(relation, existing, 'INSERT ' ~ rows | length)) }}
{% endmacro %}
