-- One row per snooze or maintenance window. People write it, by SQL or with the operation snooze.
{{ config(materialized='lakeflow_ledger') }}
{% do lakeflow_monitor.require_materialization('lakeflow_ledger') %}

{{ lakeflow_monitor.no_rows(lakeflow_monitor.snooze_columns()) }}
