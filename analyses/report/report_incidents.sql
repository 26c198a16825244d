-- The open incidents, and those of the last two days.
select
    coalesce(incidents.pipeline_name, incidents.pipeline_id) as pipeline,
    incidents.status,
    {{ lakeflow_monitor.micros('incidents.started_at') }} as started_at,
    incidents.attempts,
    incidents.failed_flow,
    incidents.skipped_flows,
    coalesce(incidents.root_cause, incidents.error_message) as cause,
    incidents.what_changed
from {{ ref('incidents') }} as incidents
inner join {{ ref('run_health') }} as pipelines on incidents.pipeline_id = pipelines.pipeline_id
where incidents.status = 'open' or incidents.resolved_at > {{ lakeflow_monitor.add_seconds('pipelines.last_event_at', -172800) }}
order by incidents.status asc, incidents.started_at desc
