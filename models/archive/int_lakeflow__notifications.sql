-- One row per thing that an address was told about an alert. The command lakeflow-monitor notify appends to it.
{% set columns = {
    'event': 'string',
    'alert_id': 'string',
    'opened_at': 'timestamp',
    'rule': 'string',
    'severity': 'string',
    'address_digest': 'string',
    'destination': 'string',
    'labels': 'string',
    'recorded_at': 'timestamp',
    'routes_digest': 'string',
} %}
{{ config(materialized='lakeflow_ledger', meta={'grows': columns}) }}
{% do lakeflow_monitor.require_materialization('lakeflow_ledger') %}

{{ lakeflow_monitor.no_rows(columns) }}
