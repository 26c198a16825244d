{# The seconds that may pass between two successes of a promised interval. The grace is null unless it is declared. #}
{% macro interval_limit(interval_seconds, grace_seconds) -%}
    coalesce({{ interval_seconds }} + {{ grace_seconds }}, {{ interval_seconds }} * {{ lakeflow_monitor.threshold('overdue_factor') }})
{%- endmacro %}


{# The seconds that a scheduled run has where no grace is declared, by how long it takes and how long its job takes to reach it. #}
{% macro default_grace(p95_seconds, delay_seconds) -%}
    coalesce(
        {{ p95_seconds }} * {{ lakeflow_monitor.threshold('grace_factor') }}
        + {{ lakeflow_monitor.threshold('grace_margin_minutes') }} * 60,
        {{ lakeflow_monitor.threshold('grace_default_minutes') }} * 60
    )
    + coalesce({{ delay_seconds }} * {{ lakeflow_monitor.threshold('grace_factor') }}, 0)
{%- endmacro %}


{# The seconds that a pipeline with this usual gap may go without a success, before any allowance for nights and weekends. #}
{% macro rhythm_limit(interval_seconds) -%}
    least(
        {{ interval_seconds }} * {{ lakeflow_monitor.threshold('inferred_overdue_factor') }},
        {{ interval_seconds }} + {{ lakeflow_monitor.threshold('inferred_wait_days') }} * 86400
    )
{%- endmacro %}
