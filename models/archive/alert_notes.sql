-- One row per acknowledgement or note. People write it, by SQL or with lakeflow-monitor ack.
{{ config(materialized='lakeflow_ledger') }}
{% do lakeflow_monitor.require_materialization('lakeflow_ledger') %}

{{ lakeflow_monitor.no_rows({
    'alert_id': 'string',
    'noted_at': 'timestamp',
    'noted_by': 'string',
    'note': 'string',
    'is_acknowledgement': 'boolean',
}) }}
