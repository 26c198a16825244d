-- One row per event or rejected row that a build has read and not yet stored, and per entry of its plan. Empty between builds.
{{ config(materialized='lakeflow_ledger', enabled=target.type != 'duckdb') }}
{% do lakeflow_monitor.require_materialization('lakeflow_ledger') %}

{{ lakeflow_monitor.no_rows(lakeflow_monitor.lasting_inbox_columns()) }}
