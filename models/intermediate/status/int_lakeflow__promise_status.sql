-- One row per pipeline, with a null table, and per current table that is held to something: is it overdue by the clock?
{{ config(materialized='table') }}

with promises as (
    select
        promises.*,
        coalesce(promises.table_name, '') as table_key,
        pipelines.observed_until,
        pipelines.first_event_at,
        pipelines.is_missing,
        pipelines.is_loading_history,
        pipelines.started_at,
        pipelines.stuck_at,
        pipelines.last_cancellation_cause,
        pipelines.cancellations,
        case when promises.kind = 'inferred' then 'ticket' else pipelines.promise_severity end as severity,
        case
            when promises.kind = 'silence' and promises.table_name is null then pipelines.last_report_at
            when promises.kind = 'silence' then tables.last_report_at
            when promises.table_name is null then pipelines.last_success_at
            else tables.last_refreshed_at
        end as last_kept_at,
        -- A table's own rhythm matters only where the pipeline goes on without it.
        pipelines.is_watched and (
            promises.kind != 'inferred' or promises.table_name is null or tables.last_refreshed_at < pipelines.last_success_started_at
        ) as is_judged,
        coalesce(
            promises.grace_seconds,
            pipelines.slowest_p95_seconds * {{ lakeflow_monitor.threshold('grace_factor') }}
            + {{ lakeflow_monitor.threshold('grace_margin_minutes') }} * 60,
            {{ lakeflow_monitor.threshold('grace_default_minutes') }} * 60
        ) as schedule_grace_seconds
    from {{ ref('int_lakeflow__promises') }} as promises
    inner join {{ ref('int_lakeflow__pipeline_status') }} as pipelines on promises.pipeline_id = pipelines.pipeline_id
    left join {{ ref('int_lakeflow__tables') }} as tables
        on promises.pipeline_id = tables.pipeline_id and promises.table_name = tables.table_name
    where promises.table_name is null or tables.is_current
),

-- Nothing was due before a job had its trigger.
promises_with_clocks as (
    select
        *,
        greatest(coalesce(last_kept_at, first_event_at), in_force_since) as kept_at
    from promises
),

schedules as (
    select
        pipeline_id,
        table_key,
        schedule,
        timezone,
        {{ lakeflow_monitor.epoch_seconds('in_force_since') }} as in_force_second,
        {{ lakeflow_monitor.seconds_between(lakeflow_monitor.from_micros(0), 'observed_until') }} as now_second,
        {{ lakeflow_monitor.seconds_between(lakeflow_monitor.from_micros(0), 'kept_at') }} as kept_second,
        {{ lakeflow_monitor.local_day('observed_until', 'timezone') }} as today,
        {{ lakeflow_monitor.local_day('kept_at', 'timezone') }} as kept_day
    from promises_with_clocks
    where kind = 'schedule'
),

nearby_days as (
    select
        schedules.*,
        days.day_number
    from schedules
    inner join {{ ref('int_lakeflow__due_days') }} as days on schedules.schedule = days.schedule
    where
        schedules.today between days.nearby_from and days.nearby_until
        or schedules.kept_day between days.nearby_from and days.nearby_until
),

instants as (
    {{ lakeflow_monitor.due_times('nearby_days') }}
),

due_times as (
    select
        pipeline_id,
        table_key,
        max(greatest(old_second, new_second)) filter (where greatest(old_second, new_second) <= now_second) as last_due_second,
        min(greatest(old_second, new_second)) filter (where greatest(old_second, new_second) > now_second) as next_due_second,
        min(greatest(old_second, new_second)) filter (where least(old_second, new_second) > kept_second) as unmet_second
    from instants
    group by pipeline_id, table_key
),

job_starts as (
    select
        pipeline_id,
        {{ lakeflow_monitor.epoch_seconds('started_at') }} as start_second,
        lag({{ lakeflow_monitor.epoch_seconds('started_at') }}) over (partition by pipeline_id order by update_number) as previous_second
    from {{ ref('int_lakeflow__updates') }}
    where counts_for_health and trigger_cause = 'JOB_TASK'
    qualify row_number() over (partition by pipeline_id order by update_number desc) <= 9
),

-- A job may reach the pipeline long after it is due, behind other tasks, or only on some of its runs.
job_waits as (
    select
        starts.pipeline_id,
        starts.start_second - case when starts.previous_second is null then max(instants.new_second) else min(instants.new_second) end
            as wait_seconds
    from job_starts as starts
    inner join instants on starts.pipeline_id = instants.pipeline_id
    where
        instants.new_second > greatest(starts.previous_second, instants.in_force_second) and instants.new_second <= starts.start_second
        and instants.in_force_second is not null and starts.start_second <= instants.kept_second
    group by starts.pipeline_id, starts.start_second, starts.previous_second
),

job_delays as (
    select
        pipeline_id,
        median(wait_seconds) * {{ lakeflow_monitor.threshold('grace_factor') }} as delay_seconds
    from job_waits
    group by pipeline_id
),

promises_with_starts as (
    select
        promises.*,
        {{ lakeflow_monitor.from_micros('due_times.last_due_second * 1000000') }} as last_due_at,
        {{ lakeflow_monitor.from_micros('due_times.next_due_second * 1000000') }} as next_due_at,
        case
            when promises.kind = 'schedule' then {{ lakeflow_monitor.from_micros('due_times.unmet_second * 1000000') }}
            else promises.kept_at
        end as waiting_since,
        case
            when promises.kind = 'schedule' then promises.schedule_grace_seconds + coalesce(job_delays.delay_seconds, 0)
            else promises.limit_seconds
        end as allowed_seconds
    from promises_with_clocks as promises
    left join job_delays on promises.pipeline_id = job_delays.pipeline_id and promises.job_id is not null and promises.grace_seconds is null
    left join due_times on promises.pipeline_id = due_times.pipeline_id and promises.table_key = due_times.table_key
),

promises_with_deadlines as (
    select
        *,
        {{ lakeflow_monitor.add_seconds('waiting_since', 'allowed_seconds') }} as deadline_at,
        {{ lakeflow_monitor.seconds_between('waiting_since', 'observed_until') }} as waited_seconds
    from promises_with_starts
),

promises_with_verdicts as (
    select
        *,
        coalesce(is_judged and case
            when first_event_at is null then is_missing and kind is not null
            -- A run that began in time and hangs pages once, as stuck.
            when
                grace_seconds is null and started_at <= deadline_at
                and {{ lakeflow_monitor.seconds_between('deadline_at', 'stuck_at') }}
                between 0 and {{ lakeflow_monitor.threshold('stuck_floor_minutes') }} * 60
                then stuck_at < observed_until
            else deadline_at < observed_until
        end, false) as is_overdue
    from promises_with_deadlines
)

select
    pipeline_id,
    table_name,
    kind,
    schedule,
    severity,
    expected_interval_seconds,
    inferred_interval_seconds,
    last_due_at,
    next_due_at,
    is_overdue,
    coalesce(deadline_at, observed_until) as overdue_at,
    waited_seconds,
    allowed_seconds,
    case
        when not is_overdue then null
        when first_event_at is null then 'It has logged no event at all'
        when kind = 'schedule' then 'No success since a run was due at ' || {{ lakeflow_monitor.time_text('waiting_since') }}
        when kind = 'silence' then 'No report from a flow for ' || {{ lakeflow_monitor.duration_text('waited_seconds') }}
        when last_kept_at is null and not is_loading_history then 'It has never succeeded'
        else 'No success for ' || {{ lakeflow_monitor.duration_text('waited_seconds') }}
    end
    || case kind
        when 'schedule' then '; its schedule is ' || schedule || ' in ' || timezone
        when 'inferred' then '; it usually succeeds every ' || {{ lakeflow_monitor.duration_text('inferred_interval_seconds') }}
        else '; one is expected every ' || {{ lakeflow_monitor.duration_text('expected_interval_seconds') }}
    end
    || coalesce(', by job ' || job_id, '') || '.'
    || case
        when cancellations > 0 then ' An update was canceled since then' || coalesce(' (' || last_cancellation_cause || ')', '') || '.'
        else ''
    end as overdue_reason
from promises_with_verdicts
