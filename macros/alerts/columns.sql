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
        'environment': 'string',
        'what_changed': 'string',
    }) }}
{% endmacro %}


{# What the log keeps of a condition. int_lakeflow__alert_log describes the columns that alerts does not have. #}
{% macro condition_columns() %}
    {{ return(dict(
        lakeflow_monitor.alert_columns(),
        muted_until='timestamp', model_name='string', stops_pipeline='boolean', events_until='timestamp', settings_digest='string'
    )) }}
{% endmacro %}


{% macro alert_log_columns() %}
    {{ return(dict(
        lakeflow_monitor.condition_columns(),
        recorded_at='timestamp', closed_at='timestamp', shown_at='timestamp', paged_at='timestamp', seen_at='timestamp',
        closed_because='string', is_live='boolean'
    )) }}
{% endmacro %}


{% macro extra_alert_columns() %}
    {{ return(dict(lakeflow_monitor.alert_columns(), muted_until='timestamp', model_name='string')) }}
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


{# The columns of an alert in which a log or a user's rule can put any text. #}
{% macro alert_text_columns() %}
    {{ return(['rule', 'pipeline_name', 'table_name', 'owner', 'tier', 'reason', 'unit', 'link', 'workspace_id', 'caused_by', 'first_step',
        'affected']) }}
{% endmacro %}
