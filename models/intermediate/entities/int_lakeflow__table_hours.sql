-- One row per pipeline, update, flow and hour that counts toward a table, with the table's name.
{{ config(materialized='ephemeral') }}

select
    hours.*,
    flows.table_name,
    flows.phase,
    flows.has_true_backlog,
    coalesce(hours.rows_output, 0) + coalesce(hours.rows_upserted, 0) + coalesce(hours.rows_deleted, 0) as rows_affected
from {{ ref('int_lakeflow__flow_hours') }} as hours
inner join {{ ref('int_lakeflow__flow_runs') }} as flows
    on hours.pipeline_id = flows.pipeline_id and hours.update_key = flows.update_key and hours.flow_key = flows.flow_key
where flows.table_name is not null and flows.counts_for_tables and not hours.is_after_clock
