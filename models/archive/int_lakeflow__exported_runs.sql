-- One row per destination and update that `lakeflow-monitor export` has sent. The command appends to it.
{{ config(materialized='lakeflow_ledger') }}
{% do lakeflow_monitor.require_materialization('lakeflow_ledger') %}

{{ lakeflow_monitor.no_rows({'destination': 'string', 'run_key': 'string'}) }}
