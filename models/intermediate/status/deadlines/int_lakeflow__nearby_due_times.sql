-- One row per promise of a schedule and time at which it is due, around now and around when it was last kept.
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
)

select
    pipeline_id,
    table_key,
    in_force_second,
    now_second,
    kept_second,
    old_second,
    new_second
from instants
