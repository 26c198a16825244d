-- One row per pipeline with an update that counts for health: its outcomes, and what is usual for it.
with updates as (
    select
        *,
        successes_so_far = max(successes_so_far) over (partition by pipeline_id) as is_since_last_success,
        -- Counted back from the newest update, so that a pipeline that stops keeps its record.
        {{ lakeflow_monitor.seconds_between('started_at', 'max(started_at) over (partition by pipeline_id)') }}
        <= {{ lakeflow_monitor.setting('history_days') * 86400 }} as is_recent
    from {{ ref('int_lakeflow__updates') }}
    where counts_for_health
),

outcomes as (
    select
        pipeline_id,
        max_by(outcome, update_number) filter (where outcome is not null) as last_outcome,
        max(ended_at) filter (where outcome = 'COMPLETED') as last_success_at,
        count(*) filter (where outcome = 'FAILED' and is_since_last_success) as consecutive_failures,
        count(*) filter (where outcome = 'COMPLETED' and is_recent) as updates_completed,
        count(*) filter (where outcome = 'FAILED' and is_recent) as updates_failed,
        median(case when outcome = 'COMPLETED' and is_recent then duration_seconds end) as median_duration_seconds,
        percentile_cont(0.95) within group (
            order by case when outcome = 'COMPLETED' and is_recent then duration_seconds end
        ) as p95_duration_seconds
    from updates
    group by pipeline_id
),

gaps as (
    select
        pipeline_id,
        {{ lakeflow_monitor.seconds_between('lag(ended_at) over (partition by pipeline_id order by update_number)', 'ended_at') }}
            as gap_seconds
    from updates
    -- Runs that a person starts are no schedule.
    where outcome = 'COMPLETED' and is_recent and not is_development and trigger_cause is distinct from 'USER_ACTION'
),

rhythms as (
    select
        pipeline_id,
        median(gap_seconds) as inferred_interval_seconds,
        max(gap_seconds) as longest_gap_seconds
    from gaps
    group by pipeline_id
    having count(gap_seconds) >= 4
)

select
    outcomes.*,
    rhythms.inferred_interval_seconds,
    rhythms.longest_gap_seconds
from outcomes
left join rhythms on outcomes.pipeline_id = rhythms.pipeline_id
