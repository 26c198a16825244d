-- One row per planned refresh of a materialized view. Planning events are EVOLVING: their shape may change.
{{ config(grants=lakeflow_monitor.grants()) }}

select
    refreshes.pipeline_id,
    refreshes.event_id,
    refreshes.update_id,
    refreshes.flow_name,
    refreshes.table_name,
    refreshes.planned_at,
    refreshes.technique,
    refreshes.is_full_recompute,
    refreshes.reason,
    pipelines.pipeline_name,
    pipelines.owner
from {{ ref('int_lakeflow__refreshes') }} as refreshes
left join {{ ref('int_lakeflow__pipelines') }} as pipelines on refreshes.pipeline_id = pipelines.pipeline_id
