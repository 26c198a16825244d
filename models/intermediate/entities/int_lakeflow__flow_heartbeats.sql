-- One row per gateway flow that has sent two heartbeats in one update: the median gap between its last ten.
with beating_runs as (
    select
        runs.pipeline_id,
        runs.update_key,
        runs.flow_key,
        runs.last_heartbeat_at,
        coalesce(updates.update_number, 0) as update_number
    from {{ ref('int_lakeflow__flow_runs') }} as runs
    inner join {{ ref('int_lakeflow__pipelines') }} as pipelines on runs.pipeline_id = pipelines.pipeline_id
    left join {{ ref('int_lakeflow__updates') }} as updates
        on runs.pipeline_id = updates.pipeline_id and runs.update_key = updates.update_id
    where
        pipelines.is_gateway and runs.table_name is not null and runs.counts_for_tables
        and runs.last_heartbeat_at > runs.first_heartbeat_at
    qualify row_number() over (
        partition by runs.pipeline_id, runs.flow_key order by updates.update_number desc nulls last, runs.update_key desc
    ) = 1
),

-- Ten heartbeats at the slowest pace take ten hours.
last_heartbeats as (
    select
        runs.pipeline_id,
        runs.flow_key,
        runs.update_number,
        heartbeat.item as heartbeat_at
    from beating_runs as runs
    inner join {{ ref('int_lakeflow__flow_hours') }} as hours
        on runs.pipeline_id = hours.pipeline_id and runs.update_key = hours.update_key and runs.flow_key = hours.flow_key
    {{ lakeflow_monitor.explode('hours.heartbeats', 'heartbeat') }}
    where hours.last_heartbeat_at between {{ lakeflow_monitor.add_seconds('runs.last_heartbeat_at', -36000) }} and runs.last_heartbeat_at
    qualify row_number() over (partition by runs.pipeline_id, runs.flow_key order by heartbeat.item desc) <= 10
),

heartbeat_pairs as (
    select
        *,
        lag(heartbeat_at) over (partition by pipeline_id, flow_key order by heartbeat_at) as previous_at
    from last_heartbeats
)

select
    pipeline_id,
    flow_key as flow_name,
    median({{ lakeflow_monitor.seconds_between('previous_at', 'heartbeat_at') }}) as gap_seconds,
    update_number = max(update_number) over (partition by pipeline_id) as is_recent
from heartbeat_pairs
where previous_at is not null
group by pipeline_id, flow_key, update_number
