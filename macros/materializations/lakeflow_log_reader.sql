{#
    The plan of a collection, or one reader's share of it: see macros/collection/readers.sql. It leaves no table. Without
    event_archive in the same command nothing would store what it reads, so it then does nothing.
#}
{% materialization lakeflow_log_reader, default %}
    {% set archive = lakeflow_monitor.own_relation('event_archive') %}
    {% if flags.EMPTY or 'model.lakeflow_monitor.event_archive' not in selected_resources %}
        {% set outcome = 'IDLE' %}
    {% elif model.name == 'int_lakeflow__read_plan' %}
        {% set outcome = lakeflow_monitor.plan_readers(archive) %}
    {% else %}
        {% set outcome = lakeflow_monitor.read_share(model.name, archive) %}
    {% endif %}
    {% do store_raw_result('main', message=outcome, code='OK', rows_affected=none) %}
    {{ return({'relations': []}) }}
{% endmaterialization %}


{# The whole body of such a model. #}
{% macro log_reader(after) %}
    {% do config(materialized='lakeflow_log_reader', enabled=target.type != 'duckdb') %}
    {% do lakeflow_monitor.require_materialization('lakeflow_log_reader') %}
    -- depends_on: {{ after }}
    {{ lakeflow_monitor.no_rows(lakeflow_monitor.inbox_columns()) }}
{% endmacro %}
