-- One row per destination and stream of `lakeflow-monitor export`: how far it has sent. The command writes it.
{{ config(materialized='lakeflow_ledger') }}
{% do lakeflow_monitor.require_materialization('lakeflow_ledger') %}

{{ lakeflow_monitor.no_rows({
    'destination': 'string',
    'stream_name': 'string',
    'since': 'timestamp',
    'loaded_after': 'timestamp',
    'loaded_until': 'timestamp',
    'last_key': 'string',
    'finished_at': 'timestamp',
}) }}
