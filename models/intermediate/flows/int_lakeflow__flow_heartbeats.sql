-- One row per flow that has sent two heartbeats in one update: the median gap between its last ten.
with gaps as (
    select
        flows.pipeline_id,
        flows.table_name,
        flows.flow_name,
        flows.heartbeats_update_number,
        beat.item - lag(beat.item) over (
            partition by flows.pipeline_id, flows.table_name, flows.flow_name order by beat.item
        ) as gap_micros
    from {{ ref('int_lakeflow__flows') }} as flows
    {{ lakeflow_monitor.explode('flows.recent_heartbeats', 'beat') }}
)

select
    pipeline_id,
    table_name,
    flow_name,
    median(gap_micros) / 1e6 as gap_seconds,
    heartbeats_update_number = max(heartbeats_update_number) over (partition by pipeline_id) as is_recent
from gaps
group by pipeline_id, table_name, flow_name, heartbeats_update_number
