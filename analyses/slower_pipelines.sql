-- Pipelines whose runs of the last 7 days take a tenth longer than those of the 28 before, the most minutes added first.
-- It compares the medians of whole, unattended runs, without full refreshes or the wait for compute, and needs 3 earlier ones.
with runs as (
    select
        runs.pipeline_id,
        runs.pipeline_name,
        runs.owner,
        -- The wait for compute is not the pipeline's doing.
        (runs.duration_seconds - coalesce(runs.waiting_seconds, 0)) / 60 as minutes,
        runs.run_start_time > {{ lakeflow_monitor.add_seconds('pipelines.observed_until', -7 * 86400) }} as is_recent
    from {{ ref('events_summary') }} as runs
    inner join {{ ref('run_health') }} as pipelines on runs.pipeline_id = pipelines.pipeline_id
    where
        runs.run_status = 'COMPLETED' and not pipelines.is_retired
        and runs.run_start_time > {{ lakeflow_monitor.add_seconds('pipelines.observed_until', -35 * 86400) }}
        and runs.run_end_time <= pipelines.observed_until
        -- Like is compared with like.
        and not (runs.is_continuous or runs.is_attended or runs.is_partial or runs.is_dry_run)
        and runs.is_full_refresh is not true
),

medians as (
    select
        pipeline_id,
        pipeline_name,
        owner,
        count(*) filter (where is_recent) as recent_runs,
        median(case when is_recent then minutes end) as recent_minutes,
        median(case when not is_recent then minutes end) as earlier_minutes
    from runs
    group by pipeline_id, pipeline_name, owner
    having count(*) filter (where not is_recent) >= 3
)

select
    *,
    recent_minutes - earlier_minutes as added_minutes
from medians
where recent_minutes > earlier_minutes * 1.1
order by added_minutes desc, pipeline_id asc
