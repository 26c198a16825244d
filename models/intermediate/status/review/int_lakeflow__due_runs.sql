-- One row per run that a schedule or an interval made due, and whose verdict is in: its deadline, and the next success.
-- It begins a little before the period, since a run that was missed then can still be awaited.
with periods as (
    select * from {{ ref('int_lakeflow__service_periods') }}
),

successes as (
    select
        pipeline_id,
        {{ lakeflow_monitor.epoch_seconds('ended_at') }} as success_second
    from {{ ref('int_lakeflow__updates') }}
    where counts_for_health and outcome = 'COMPLETED'
),

-- One timeline of due times and successes finds each next success without a join of all to all.
timeline as (
    select
        pipeline_id,
        least(old_second, new_second) as at_second,
        greatest(old_second, new_second) as due_second,
        cast(null as bigint) as success_second
    from {{ ref('int_lakeflow__due_times') }}
    where span = 'service' and coalesce(old_second, new_second) is not null
    union all
    select
        pipeline_id,
        success_second as at_second,
        cast(null as bigint) as due_second,
        success_second
    from successes
),

scheduled_runs as (
    select
        pipeline_id,
        due_second,
        min(success_second) over (partition by pipeline_id order by at_second desc) as success_second
    from timeline
),

-- An interval is counted from when it was promised, and again from each success.
wait_starts as (
    select
        pipeline_id,
        success_second
    from successes
    union all
    select
        pipeline_id,
        0 as success_second
    from {{ ref('int_lakeflow__pipelines') }}
),

waits as (
    select
        periods.*,
        greatest(periods.expected_interval_seconds, 60) as step_seconds,
        greatest(starts.success_second, periods.promised_second) as wait_second,
        coalesce(
            lead(starts.success_second) over (partition by periods.pipeline_id order by starts.success_second),
            periods.successor_success_second
        ) as success_second
    from periods
    inner join wait_starts as starts on periods.pipeline_id = starts.pipeline_id
    where periods.promise = 'interval'
),

-- A wait has one step for each run that it missed, and a last one that its success meets.
waits_with_steps as (
    select
        *,
        cast(greatest(floor((from_second - wait_second - allowed_seconds) / step_seconds), 0) + 1 as bigint) as first_step,
        cast(greatest(ceil((least(success_second, judged_second) - wait_second - allowed_seconds) / step_seconds), 0) + 1 as bigint)
            as last_step
    from waits
    where
        coalesce(success_second, judged_second) > greatest(wait_second, from_second - 1)
        -- Runs that come far more often than promised count once an interval, or they would outweigh the missed ones.
        and coalesce(
            success_second - wait_second >= step_seconds / 2 or floor(success_second / step_seconds) > floor(wait_second / step_seconds),
            true
        )
),

runs as (
    select
        pipeline_id,
        due_second,
        due_second as grace_from_second,
        success_second
    from scheduled_runs
    where due_second is not null
    union all
    select
        waits.pipeline_id,
        least(waits.wait_second + steps.item * waits.step_seconds, waits.success_second) as due_second,
        waits.wait_second + (steps.item - 1) * waits.step_seconds as grace_from_second,
        waits.success_second
    from waits_with_steps as waits
    {{ lakeflow_monitor.explode(lakeflow_monitor.numbers('least(waits.first_step, waits.last_step)', 'waits.last_step'), 'steps') }}
),

runs_with_deadlines as (
    select
        runs.pipeline_id,
        periods.successor_id,
        runs.due_second,
        runs.grace_from_second + periods.allowed_seconds as deadline_second,
        -- The first run of a new id is often the one that was due of the old.
        coalesce(runs.success_second, periods.successor_success_second) as success_second,
        periods.judged_second
    from runs
    inner join periods on runs.pipeline_id = periods.pipeline_id
    where runs.due_second > periods.promised_second and runs.due_second <= periods.until_second
)

select
    pipeline_id,
    successor_id,
    due_second,
    deadline_second,
    success_second,
    coalesce(success_second <= deadline_second, false) as is_met
from runs_with_deadlines
where success_second <= deadline_second or deadline_second < judged_second
