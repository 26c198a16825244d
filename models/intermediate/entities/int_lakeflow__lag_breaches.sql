-- One row per flow whose last reading is over its table's limit of lag: since when every reading has been.
{{ config(materialized='ephemeral') }}

with lagging_flows as (
    select
        flows.pipeline_id,
        flows.table_name,
        flows.flow_name,
        coalesce(settings.max_lag_seconds, pipelines.max_lag_seconds) as max_lag_seconds
    from {{ ref('int_lakeflow__flows') }} as flows
    inner join {{ ref('int_lakeflow__pipelines') }} as pipelines on flows.pipeline_id = pipelines.pipeline_id
    left join {{ ref('int_lakeflow__table_settings') }} as settings
        on flows.pipeline_id = settings.pipeline_id and flows.table_name = settings.table_name
    where greatest(flows.backlog_seconds, flows.latency_seconds) > coalesce(settings.max_lag_seconds, pipelines.max_lag_seconds)
),

-- A flow that completes has caught up, though it logs no reading to say so.
hours as (
    select
        flows.*,
        hours.lag_readings,
        hours.last_event_at,
        max(case
            when hours.ending_status = 'COMPLETED' then hours.ending_status_at
            when greatest(hours.peak_backlog_seconds, hours.peak_latency_seconds) <= flows.max_lag_seconds
                then greatest(hours.backlog_at, hours.latency_at)
        end) over (partition by flows.pipeline_id, flows.table_name, flows.flow_name) as caught_up_at
    from lagging_flows as flows
    inner join {{ ref('int_lakeflow__flow_hours') }} as hours on flows.pipeline_id = hours.pipeline_id and flows.flow_name = hours.flow_key
    where not hours.is_after_clock
),

-- Only the hours since then are taken apart, since a stream has months of readings.
readings as (
    select
        hours.pipeline_id,
        hours.table_name,
        hours.flow_name,
        reading.item.event_at,
        greatest(
            hours.caught_up_at,
            max(case when reading.item.lag_seconds <= hours.max_lag_seconds then reading.item.event_at end)
                over (partition by hours.pipeline_id, hours.table_name, hours.flow_name)
        ) as last_within_at
    from hours
    {{ lakeflow_monitor.explode('hours.lag_readings', 'reading') }}
    where coalesce(hours.last_event_at > hours.caught_up_at, true)
)

select
    pipeline_id,
    table_name,
    flow_name,
    min(event_at) as lagging_since
from readings
where coalesce(event_at > last_within_at, true)
group by pipeline_id, table_name, flow_name
