-- What each gateway table reported in the last hour.
select
    pipelines.pipeline_name,
    events.flow_name,
    events.event_at,
    events.rows_upserted,
    events.rows_deleted,
    events.bytes_output,
    events.latency_seconds
from {{ ref('stg_lakeflow__events') }} as events
inner join {{ ref('run_health') }} as pipelines on events.pipeline_id = pipelines.pipeline_id
where
    pipelines.is_gateway
    and events.event_type = 'flow_progress'
    and events.rows_upserted is not null
    and events.event_at > {{ lakeflow_monitor.add_seconds('pipelines.observed_until', -3600) }}
order by events.event_at desc, events.flow_name asc
