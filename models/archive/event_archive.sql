-- One row per event, from every source in lakeflow_sources. Building this model collects: see macros/collection.
-- depends_on: {{ source('lakeflow', 'event_logs') }}
-- depends_on: {{ ref('int_lakeflow__collection_state') }}
-- depends_on: {{ ref('int_lakeflow__rejects') }}
{{ config(materialized='lakeflow_ledger', meta={'collects': true, 'cluster_by': ['event_at', 'pipeline_id']}) }}
{% do lakeflow_monitor.require_materialization('lakeflow_ledger') %}
{% do lakeflow_monitor.check_settings() %}

{{ lakeflow_monitor.no_rows(lakeflow_monitor.archive_columns()) }}
