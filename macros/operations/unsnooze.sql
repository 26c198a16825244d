{% macro unsnooze(alert_id=none, rule=none, pipeline_id=none, pipeline_name=none) %}
    {% do print(lakeflow_monitor.end_snoozes(alert_id, rule, pipeline_id, pipeline_name)) %}
{% endmacro %}
