{% macro alert_columns() %}
    {{ return({
        'alert_id': 'string',
        'rule': 'string',
        'severity': 'string',
        'pipeline_id': 'string',
        'pipeline_name': 'string',
        'table_name': 'string',
        'owner': 'string',
        'tier': 'string',
        'since': 'timestamp',
        'reason': 'string',
        'observed_value': 'double',
        'threshold': 'double',
        'unit': 'string',
        'link': 'string',
        'workspace_id': 'string',
        'caused_by': 'string',
        'first_step': 'string',
        'affected': 'string',
    }) }}
{% endmacro %}


{% macro condition_columns() %}
    {{ return(dict(lakeflow_monitor.alert_columns(), is_silence='boolean', muted_until='timestamp', observed_until='timestamp')) }}
{% endmacro %}


{% macro extra_alert_columns() %}
    {{ return(dict(lakeflow_monitor.condition_columns(), model_name='string')) }}
{% endmacro %}


{% macro alert_log_columns() %}
    {{ return(dict(lakeflow_monitor.alert_columns(), recorded_at='timestamp', closed_at='timestamp', shown_at='timestamp', paged_at='timestamp',
        seen_at='timestamp')) }}
{% endmacro %}


{% macro snooze_columns() %}
    {{ return({
        'alert_id': 'string',
        'rule': 'string',
        'pipeline_id': 'string',
        'pipeline_name': 'string',
        'starts_at': 'timestamp',
        'ends_at': 'timestamp',
        'snoozed_by': 'string',
        'reason': 'string',
    }) }}
{% endmacro %}
