{# What `lakeflow-monitor backtest` takes from a monitor. It only reads there, and replays the copy on DuckDB. #}

{# The vars in force, less those that name something in the monitor's own warehouse. #}
{% macro backtest_vars() %}
    {% set values = {} %}
    {% for name in lakeflow_monitor.setting_defaults() %}
        {% do values.update({'lakeflow_' ~ name: false if name.endswith('_table') else lakeflow_monitor.setting(name)}) %}
    {% endfor %}
    {{ return(values) }}
{% endmacro %}


{# Writes a model's rows to a file. Only DuckDB can: the other engines are read through backtest_rows. #}
{% macro backtest_export(model_name, path) %}
    {% do run_query('copy ' ~ lakeflow_monitor.own_relation(model_name) ~ ' to ' ~ lakeflow_monitor.literal(path) ~ ' (format parquet)') %}
{% endmacro %}


{# The rows of lakeflow_settings_table as it is now, which need not have been built yet. #}
{% macro backtest_settings() %}
    {{ return(lakeflow_monitor.fetch(lakeflow_monitor.named_table_cells('settings_table', lakeflow_monitor.sheet_layout('pipeline_settings')))) }}
{% endmacro %}


{# A model's copy, with all that it holds today. #}
{% macro backtest_copy(model_name) -%}
    today.{{ model_name }}
{%- endmacro %}
