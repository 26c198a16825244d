-- One row per source that was ever listed. Collection rewrites it after the rows that it describes.
{{ config(materialized='lakeflow_ledger') }}
{% do lakeflow_monitor.require_materialization('lakeflow_ledger') %}

{{ lakeflow_monitor.no_rows(lakeflow_monitor.state_columns()) }}
