-- One row per row of the rules in lakeflow_extra_alerts, as the hook at the end of a build last read them.
{{ config(materialized='lakeflow_ledger') }}
{% do lakeflow_monitor.require_materialization('lakeflow_ledger') %}

{{ lakeflow_monitor.no_rows(lakeflow_monitor.extra_alert_columns()) }}
