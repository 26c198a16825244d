-- One row each time an alert opens, which alert_history shows. The hook at the end of a build keeps it.
{{ config(materialized='lakeflow_ledger') }}
{% do lakeflow_monitor.require_materialization('lakeflow_ledger') %}

{{ lakeflow_monitor.no_rows(lakeflow_monitor.alert_log_columns()) }}
