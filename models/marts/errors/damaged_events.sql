-- One row per event whose details are not JSON. It is archived and counted, but its state and figures are unknown.
{{ config(grants=lakeflow_monitor.grants()) }}

select
    events.pipeline_id,
    events.event_id,
    events.update_id,
    events.flow_name,
    events.event_at,
    events.event_type,
    pipelines.pipeline_name,
    pipelines.owner
from {{ ref('stg_lakeflow__events') }} as events
left join {{ ref('int_lakeflow__pipelines') }} as pipelines on events.pipeline_id = pipelines.pipeline_id
where events.has_damaged_details
