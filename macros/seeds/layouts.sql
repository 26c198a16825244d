{# The columns of the seed of this name, and the keys of which its header needs one. None for a seed that is not ours. #}
{% macro sheet_layout(name) %}
    {% set settings = {
        'keys': ['pipeline_id', 'pipeline_name'],
        'columns': ['pipeline_id', 'pipeline_name', 'owner', 'tier', 'expected_interval_minutes', 'heartbeat_seconds', 'paired_gateway',
            'muted_until', 'retired', 'max_dropped_share', 'max_lag_seconds', 'table_name', 'schedule', 'timezone', 'grace_minutes',
            'continuous', 'workspace_id', 'depends_on', 'anomaly_sensitivity', 'environment'],
        'example': 'pipeline_name,owner,tier',
    } %}
    {% set categories = {
        'keys': ['pattern'],
        'columns': ['priority', 'pattern', 'category', 'first_step'],
        'example': 'priority,pattern,category,first_step',
    } %}
    {{ return({'pipeline_settings': settings, 'sample_settings': settings, 'error_categories': categories}.get(name)) }}
{% endmacro %}


{# The columns that are the user's own, and that nothing reads. #}
{% macro note_columns() %}
    {{ return(['note', 'notes']) }}
{% endmacro %}


{# Headers as the names of columns, whatever their case and punctuation. #}
{% macro column_keys(headers) %}
    {% set joined = headers | map('replace', '\n', ' ') | join('\n') | lower %}
    {{ return(modules.re.sub('[^\\w\n]+', '_', joined).split('\n') | map('trim', '_') | list if headers else []) }}
{% endmacro %}
