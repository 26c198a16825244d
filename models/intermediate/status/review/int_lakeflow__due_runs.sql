-- One row per run that a schedule or an interval made due, and whose verdict is in: its deadline, and whether it was met.
-- It begins a little before the period, since a run that was missed then can still be awaited.
with promises as (
    select
        promises.*,
        periods.successor_id,
        periods.successor_success_second,
        periods.judged_second,
        periods.from_second as period_from_second,
        -- A run that falls on the very second of a change is due under neither trigger.
        greatest(promises.from_second, periods.began_second) as promised_second,
        least(promises.until_second - 1, periods.until_second) as last_second
    from {{ ref('int_lakeflow__service_promises') }} as promises
    inner join {{ ref('int_lakeflow__service_periods') }} as periods on promises.pipeline_id = periods.pipeline_id
),

updates as (
    select
        pipeline_id,
        case when trigger_cause = 'JOB_TASK' then {{ lakeflow_monitor.epoch_seconds('started_at') }} end as job_start_second,
        case when outcome = 'COMPLETED' then {{ lakeflow_monitor.epoch_seconds('ended_at') }} end as success_second
    from {{ ref('int_lakeflow__updates') }}
    where counts_for_health
),

-- One timeline of due times, starts and successes finds the next of each without a join of all to all.
timeline as (
    select
        pipeline_id,
        least(old_second, new_second) as at_second,
        in_force_second,
        greatest(old_second, new_second) as due_second,
        cast(null as bigint) as job_start_second,
        cast(null as bigint) as success_second
    from {{ ref('int_lakeflow__due_times') }}
    where span = 'service' and coalesce(old_second, new_second) is not null
    union all
    select
        updates.pipeline_id,
        case when kinds.is_start then updates.job_start_second else updates.success_second end as at_second,
        cast(null as bigint) as in_force_second,
        cast(null as bigint) as due_second,
        case when kinds.is_start then updates.job_start_second end as job_start_second,
        case when not kinds.is_start then updates.success_second end as success_second
    from updates
    cross join (values (false), (true)) as kinds (is_start)
),

due_times as (
    select
        pipeline_id,
        in_force_second,
        due_second,
        min(job_start_second) over backwards as job_start_second,
        min(success_second) over backwards as success_second
    from timeline
    where at_second is not null
    window backwards as (partition by pipeline_id order by at_second desc)
),

-- Each start by a job gives its delay to one of the due times that led to it.
promised_times as (
    select
        promises.*,
        due_times.due_second,
        due_times.success_second,
        case
            when
                promises.job_id is not null and due_times.job_start_second <= promises.last_second
                and due_times.due_second
                = {{ lakeflow_monitor.delay_counts_from('due_times.due_second', 'promises.promised_second', 'same_start') }}
                then greatest(due_times.job_start_second - due_times.due_second, 0)
        end as delay_seconds
    from due_times
    inner join promises on due_times.pipeline_id = promises.pipeline_id and due_times.in_force_second = promises.from_second
    where promises.kind = 'schedule' and due_times.due_second > promises.from_second
    window same_start as (partition by promises.pipeline_id, promises.from_second, due_times.job_start_second)
),

-- Each schedule has its own usual delay, so that a later one does not change its grace.
scheduled_runs as (
    select
        *,
        {{ lakeflow_monitor.moving_median('delay_seconds') }} over (partition by pipeline_id, job_id, job_schedule) as usual_delay_seconds
    from promised_times
),

-- An interval is counted from when it was promised, and again from each success.
wait_starts as (
    select
        pipeline_id,
        success_second
    from updates
    where success_second is not null
    union all
    select
        pipeline_id,
        0 as success_second
    from {{ ref('int_lakeflow__pipelines') }}
),

waits as (
    select
        promises.*,
        {{ lakeflow_monitor.interval_limit('promises.interval_seconds', 'promises.grace_seconds') }} as allowed_seconds,
        greatest(promises.interval_seconds, 60) as step_seconds,
        greatest(starts.success_second, promises.promised_second) as wait_second,
        coalesce(
            lead(starts.success_second) over (partition by promises.pipeline_id, promises.from_second order by starts.success_second),
            promises.successor_success_second
        ) as success_second
    from promises
    inner join wait_starts as starts on promises.pipeline_id = starts.pipeline_id
    where promises.kind = 'interval'
),

-- A wait has one step for each run that it missed, and a last one that its success meets.
waits_with_steps as (
    select
        *,
        cast(greatest(floor((period_from_second - wait_second - allowed_seconds) / step_seconds), 0) + 1 as bigint) as first_step,
        cast(greatest(ceil((least(success_second, judged_second) - wait_second - allowed_seconds) / step_seconds), 0) + 1 as bigint)
            as last_step
    from waits
    where
        coalesce(success_second, judged_second) > greatest(wait_second, period_from_second - 1) and wait_second < last_second
        -- Runs that come far more often than promised count once an interval, or they would outweigh the missed ones.
        and coalesce(
            success_second - wait_second >= step_seconds / 2 or floor(success_second / step_seconds) > floor(wait_second / step_seconds),
            true
        )
),

runs as (
    select
        pipeline_id,
        successor_id,
        due_second,
        due_second + coalesce(grace_seconds, {{ lakeflow_monitor.default_grace('slowest_p95_seconds', 'usual_delay_seconds') }})
            as deadline_second,
        -- The first run of a new id is often the one that was due of the old.
        coalesce(success_second, successor_success_second) as success_second,
        promised_second,
        last_second,
        released_second,
        judged_second
    from scheduled_runs
    union all
    select
        waits.pipeline_id,
        waits.successor_id,
        least(waits.wait_second + steps.item * waits.step_seconds, waits.success_second) as due_second,
        waits.wait_second + (steps.item - 1) * waits.step_seconds + waits.allowed_seconds as deadline_second,
        waits.success_second,
        waits.promised_second,
        waits.last_second,
        waits.released_second,
        waits.judged_second
    from waits_with_steps as waits
    {{ lakeflow_monitor.explode(lakeflow_monitor.numbers('least(waits.first_step, waits.last_step)', 'waits.last_step'), 'steps') }}
)

select
    pipeline_id,
    successor_id,
    due_second,
    deadline_second,
    least(success_second, released_second) as awaited_until_second,
    coalesce(success_second <= deadline_second, false) as is_met
from runs
where
    due_second > promised_second and due_second <= last_second
    and (success_second <= deadline_second or deadline_second < judged_second)
