-- One row per anomaly that int_lakeflow__anomalies found when it last built. The alerts go on without it if it never has.
-- depends_on: {{ ref('int_lakeflow__anomalies') }}
{{ lakeflow_monitor.stored_rows('int_lakeflow__anomalies', {
    'measure': 'string',
    'pipeline_id': 'string',
    'table_name': 'string',
    'subject': 'string',
    'since': 'timestamp',
    'seen': 'double',
    'crossed_limit': 'double',
    'reason': 'string',
}) }}
