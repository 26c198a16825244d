-- One row per pipeline with an update that counts for health: its outcomes, and how long its updates take.
{{ config(materialized='table') }}

with updates_with_ages as (
    select
        *,
        successes_so_far = max(successes_so_far) over (partition by pipeline_id) as is_since_last_success,
        -- Counted back from the newest update, so that a pipeline that stops keeps its record.
        {{ lakeflow_monitor.seconds_between('started_at', 'max(started_at) over (partition by pipeline_id)') }} / 86400 as age_days
    from {{ ref('int_lakeflow__updates') }}
    where counts_for_health
),

updates as (
    select
        *,
        age_days <= {{ lakeflow_monitor.threshold('history_days') }} as is_recent
    from updates_with_ages
),

outcomes as (
    select
        pipeline_id,
        max_by(outcome, update_number) filter (where outcome is not null) as last_outcome,
        max(ended_at) filter (where outcome = 'COMPLETED') as last_success_at,
        max(started_at) filter (where outcome = 'COMPLETED') as last_success_started_at,
        count(*) filter (where outcome = 'COMPLETED' and is_recent) as updates_completed,
        -- The log of an older cancellation does not say that nobody asked for it.
        count(*) filter (where is_recent and (outcome = 'FAILED' or (is_cut_short and cancellation_cause is not null))) as updates_failed,
        count(*) filter (where is_cut_short and is_since_last_success) as cancellations,
        min(ended_at) filter (where is_cut_short and is_since_last_success) as first_canceled_at,
        {{ lakeflow_monitor.max_by('cancellation_cause', 'case when is_cut_short and is_since_last_success then update_number end') }}
            as last_cancellation_cause,
        bool_and(is_development) filter (where is_recent) as is_only_in_development,
        median(case when outcome = 'COMPLETED' and is_recent then duration_seconds end) as median_duration_seconds,
        percentile_cont(0.95) within group (
            order by case when outcome = 'COMPLETED' and is_recent then duration_seconds end
        ) as p95_duration_seconds
    from updates
    group by pipeline_id
),

kinds as (
    select
        pipeline_id,
        bool_or(is_latest) as is_like_latest,
        count(*) filter (where outcome = 'COMPLETED' and is_recent and not is_attended) as unattended_runs,
        median(case when outcome = 'COMPLETED' and is_recent then duration_seconds end) as median_seconds,
        percentile_cont(0.95) within group (order by case when outcome = 'COMPLETED' and is_recent then duration_seconds end)
            as p95_seconds,
        -- Two months hold the last month's end, whichever day this is.
        max(duration_seconds) filter (where outcome = 'COMPLETED' and age_days <= {{ lakeflow_monitor.threshold('longest_run_days') }})
            as longest_seconds
    from updates
    group by pipeline_id, refresh_kind
),

durations as (
    select
        pipeline_id,
        max(median_seconds) filter (where is_like_latest) as like_median_seconds,
        max(p95_seconds) filter (where is_like_latest) as like_p95_seconds,
        max(longest_seconds) filter (where is_like_latest) as like_longest_seconds,
        -- A kind that ran once, such as a backfill, says little of the next run.
        coalesce(max(p95_seconds) filter (where unattended_runs > 1), max(p95_seconds) filter (where unattended_runs = 1))
            as slowest_p95_seconds
    from kinds
    group by pipeline_id
)

select
    outcomes.pipeline_id,
    outcomes.last_outcome,
    outcomes.last_success_at,
    outcomes.last_success_started_at,
    outcomes.updates_completed,
    outcomes.updates_failed,
    outcomes.cancellations,
    outcomes.first_canceled_at,
    outcomes.last_cancellation_cause,
    outcomes.is_only_in_development,
    outcomes.median_duration_seconds,
    outcomes.p95_duration_seconds,
    durations.like_median_seconds,
    durations.like_p95_seconds,
    durations.like_longest_seconds,
    durations.slowest_p95_seconds
from outcomes
inner join durations on outcomes.pipeline_id = durations.pipeline_id
