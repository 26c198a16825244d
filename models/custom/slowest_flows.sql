-- One row per flow that has completed: how long it takes, and its share of its pipeline's flow time.
-- A worked example for your own models. See docs/add-a-model.md.
with flows as (
    select
        pipeline_id,
        flow_name,
        count(*) as run_count,
        median(duration_seconds) as median_duration_seconds
    from {{ ref('flow_runs') }}
    where status = 'COMPLETED' and not is_dry_run
    group by pipeline_id, flow_name
)

select
    pipeline_id,
    flow_name,
    run_count,
    median_duration_seconds,
    {{ lakeflow_monitor.share('median_duration_seconds', 'sum(median_duration_seconds) over (partition by pipeline_id)') }} as time_share
from flows
