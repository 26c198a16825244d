{% macro has_billing() %}
    {{ return(lakeflow_monitor.setting('billing_usage_table') is not none and lakeflow_monitor.setting('list_prices_table') is not none) }}
{% endmacro %}


{# What follows `from` to read the pipelines' usage records, as usage_rows. It starts at a midnight, so that no day is cut. #}
{% macro pipeline_usage() -%}
    {{ lakeflow_monitor.quoted_table(lakeflow_monitor.setting('billing_usage_table') or 'usage') }} as usage_rows
    where
        usage_rows.usage_metadata.dlt_pipeline_id is not null
        and usage_rows.usage_start_time
        >= {{ lakeflow_monitor.from_micros('floor(' ~ lakeflow_monitor.micros(lakeflow_monitor.system_tables_start()) ~ ' / 864e8) * 864e8') }}
        and usage_rows.usage_start_time <= {{ lakeflow_monitor.wall_clock() }}
        and {{ lakeflow_monitor.in_chosen_workspaces('usage_rows.workspace_id') }}
{%- endmacro %}
