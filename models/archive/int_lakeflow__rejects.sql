-- One row per distinct bad row. Collection appends to it.
{{ config(materialized='lakeflow_ledger') }}
{% do lakeflow_monitor.require_materialization('lakeflow_ledger') %}

{{ lakeflow_monitor.no_rows(lakeflow_monitor.reject_columns()) }}
