{#
    One row per row of `days` and time at which its schedule is due on that local day. `days` names a CTE with a
    schedule, a timezone and a day_number. old_second and new_second are the time, in seconds since the epoch, by the
    clocks before and after any change. A time that the clocks skip is neither of these, and one that they repeat is both.
#}
{% macro due_times(days) %}
    with allowed as (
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

    -- A change of the clocks on a day shows in the offsets around it.
    days_with_offsets as (
        select
            *,
            cast(day_number as bigint) * 86400 as midnight,
            {{ lakeflow_monitor.utc_offset('cast(day_number - 1 as bigint) * 86400', 'timezone') }} as offset_before,
            {{ lakeflow_monitor.utc_offset('cast(day_number + 2 as bigint) * 86400', 'timezone') }} as offset_after
        from {{ days }}
    ),

    local_times as (
        select
            days.*,
            days.midnight + times.second_of_day - days.offset_before as by_old_clock,
            days.midnight + times.second_of_day - days.offset_after as by_new_clock
        from days_with_offsets as days
        inner join times_of_day as times on days.schedule = times.schedule
    )

    select
        *,
        case
            when offset_before = offset_after then by_old_clock
            when {{ lakeflow_monitor.utc_offset('by_old_clock', 'timezone') }} = offset_before then by_old_clock
        end as old_second,
        case
            when offset_before = offset_after then by_new_clock
            when {{ lakeflow_monitor.utc_offset('by_new_clock', 'timezone') }} = offset_after then by_new_clock
        end as new_second
    from local_times
{% endmacro %}
