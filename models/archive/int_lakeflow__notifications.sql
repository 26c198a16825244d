-- One row per thing that an address was told about an alert. The command lakeflow-monitor notify appends to it.
{{ config(materialized='lakeflow_ledger') }}
{% do lakeflow_monitor.require_materialization('lakeflow_ledger') %}

{{ lakeflow_monitor.no_rows({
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
}) }}
