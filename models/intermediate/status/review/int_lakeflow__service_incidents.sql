-- One row per incident of a pipeline that has a service period: when it began, and when it was over.
select
    incidents.pipeline_id,
    periods.successor_id,
    incidents.was_all_attended,
    {{ lakeflow_monitor.epoch_seconds('incidents.started_at') }} as from_second,
    -- A redeploy that succeeds mends what the old id left broken.
    coalesce({{ lakeflow_monitor.epoch_seconds('incidents.resolved_at') }}, periods.successor_success_second) as until_second
from {{ ref('int_lakeflow__incidents') }} as incidents
inner join {{ ref('int_lakeflow__service_periods') }} as periods on incidents.pipeline_id = periods.pipeline_id
where {{ lakeflow_monitor.epoch_seconds('incidents.started_at') }} <= periods.until_second
