{% macro report_clock(days_back=0) -%}
    {%- set newest -%}
        greatest(
            max(sources.observed_until),
            max(case when sources.last_event_at <= {{ lakeflow_monitor.wall_clock() }} then sources.last_event_at end)
        )
    {%- endset -%}
    (
        select {{ lakeflow_monitor.add_seconds(newest, 0 - days_back * 86400) }}
        from {{ ref('lakeflow_monitor', 'source_status') }} as sources
    )
{%- endmacro %}
