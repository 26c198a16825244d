-- One row per promise of a schedule, span of days, and time at which it is due then. Times are seconds since the epoch.
-- Read it for one `span`. The engine then leaves out the other, so that a build does not pay for the service levels' weeks.
with schedules as (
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
    from {{ ref('int_lakeflow__promise_clocks') }}
    where schedule is not null
),

-- The settings' schedule applies to every day, and a job's to the days on which the job had it.
service_schedules as (
    select
        pipeline_id,
        schedule,
        timezone,
        0 as from_second,
        now_second as until_second,
        now_second
    from schedules
    where table_key = '' and in_force_second is null
    union all
    select
        history.pipeline_id,
        history.schedule,
        history.timezone,
        {{ lakeflow_monitor.epoch_seconds('history.from_at') }} as from_second,
        {{ lakeflow_monitor.epoch_seconds('least(history.until_at, pipelines.observed_until)') }} as until_second,
        {{ lakeflow_monitor.epoch_seconds('pipelines.observed_until') }} as now_second
    from {{ ref('int_lakeflow__trigger_history') }} as history
    inner join {{ ref('int_lakeflow__pipelines') }} as pipelines on history.pipeline_id = pipelines.pipeline_id
    where history.schedule is not null and history.timezone is not null
),

days as (
    -- Around now, and around when the promise was last kept.
    select
        'nearby' as span,
        schedules.pipeline_id,
        schedules.table_key,
        schedules.schedule,
        schedules.timezone,
        schedules.in_force_second,
        schedules.now_second,
        schedules.kept_second,
        due_days.day_number
    from schedules
    inner join {{ ref('int_lakeflow__due_days') }} as due_days on schedules.schedule = due_days.schedule
    where
        schedules.today between due_days.nearby_from and due_days.nearby_until
        or schedules.kept_day between due_days.nearby_from and due_days.nearby_until
    union all
    -- From a little before the service levels begin, since a run that was missed then can still be awaited.
    select
        'service' as span,
        schedules.pipeline_id,
        '' as table_key,
        schedules.schedule,
        schedules.timezone,
        schedules.from_second as in_force_second,
        schedules.now_second,
        cast(null as double) as kept_second,
        due_days.day_number
    from service_schedules as schedules
    inner join {{ ref('int_lakeflow__due_days') }} as due_days on schedules.schedule = due_days.schedule
    where
        schedules.from_second < schedules.until_second
        and due_days.day_number between schedules.from_second / 86400 - 2 and schedules.until_second / 86400 + 1
        and due_days.nearby_until
        >= floor(schedules.now_second / 86400) - least({{ lakeflow_monitor.setting('service_level_days') | int }}, 366) - 2
),

-- A change of the clocks on a day shows in the offsets around it.
days_with_offsets as (
    select
        *,
        cast(day_number as bigint) * 86400 as midnight,
        {{ lakeflow_monitor.utc_offset('cast(day_number - 1 as bigint) * 86400', 'timezone') }} as offset_before,
        {{ lakeflow_monitor.utc_offset('cast(day_number + 2 as bigint) * 86400', 'timezone') }} as offset_after
    from days
),

allowed as (
    select * from {{ ref('int_lakeflow__schedule_values') }}
),

times_of_day as (
    select
        hours.schedule,
        hours.value * 3600 + minutes.value * 60 + min(seconds.value) as second_of_day
    from allowed as hours
    inner join allowed as minutes on hours.schedule = minutes.schedule and minutes.field = 'minute'
    inner join allowed as seconds on hours.schedule = seconds.schedule and seconds.field = 'second'
    where hours.field = 'hour'
    group by hours.schedule, hours.value, minutes.value
),

local_times as (
    select
        days.*,
        days.midnight + times.second_of_day - days.offset_before as by_old_clock,
        days.midnight + times.second_of_day - days.offset_after as by_new_clock
    from days_with_offsets as days
    inner join times_of_day as times on days.schedule = times.schedule
)

-- A time that the clocks skip has neither an old nor a new second, and one that they repeat has two.
select
    span,
    pipeline_id,
    table_key,
    in_force_second,
    now_second,
    kept_second,
    case
        when offset_before = offset_after then by_old_clock
        when {{ lakeflow_monitor.utc_offset('by_old_clock', 'timezone') }} = offset_before then by_old_clock
    end as old_second,
    case
        when offset_before = offset_after then by_new_clock
        when {{ lakeflow_monitor.utc_offset('by_new_clock', 'timezone') }} = offset_after then by_new_clock
    end as new_second
from local_times
