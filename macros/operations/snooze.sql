{% macro snooze(alert_id=none, rule=none, pipeline_id=none, pipeline_name=none, hours=none, starts_at=none, ends_at=none, by=none, reason=none) %}
    {% do print(lakeflow_monitor.start_snooze(alert_id, rule, pipeline_id, pipeline_name, hours, starts_at, ends_at, by, reason)) %}
{% endmacro %}
