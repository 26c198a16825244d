-- One row per alert that the builds before this one have left open. The log lies below, so it is read without a ref.
-- Collection may first have to upgrade it:
-- depends_on: {{ ref('lakeflow_monitor', 'event_archive') }}
{{ config(materialized='ephemeral') }}

select * from ({{ lakeflow_monitor.stored_rows('int_lakeflow__alert_log', lakeflow_monitor.alert_log_columns()) }}) as logged
where {{ lakeflow_monitor.is_open_in_log() }}
