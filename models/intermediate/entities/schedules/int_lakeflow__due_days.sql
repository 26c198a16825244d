-- One row per schedule and local day on which it is due, within 400 days of the clock. Days are counted from the epoch.
{{ config(materialized='table') }}

with clocks as (
    select
        cast(floor({{ lakeflow_monitor.epoch_seconds('min(observed_until)') }} / 86400) as int) as first_day,
        cast(floor({{ lakeflow_monitor.epoch_seconds('max(observed_until)') }} / 86400) as int) as last_day
    from {{ ref('int_lakeflow__pipelines') }}
),

dates as (
    select
        days.item as day_number,
        days.item >= clocks.last_day as is_ahead,
        date '1970-01-01' + cast(days.item as int) as calendar_date
    from clocks
    {{ lakeflow_monitor.explode(lakeflow_monitor.numbers('clocks.first_day - 400', 'clocks.last_day + 400'), 'days') }}
),

calendar as (
    select
        *,
        day(calendar_date) as day_of_month,
        day(last_day(calendar_date)) as month_length,
        -- The epoch was a Thursday.
        (day_number % 7 + 11) % 7 as weekday
    from dates
),

candidates as (
    select
        calendar.*,
        allowed.*,
        case when allowed.is_from_end then calendar.month_length - allowed.value else allowed.value end as wanted_day
    from calendar
    cross join {{ ref('int_lakeflow__schedule_values') }} as allowed
    where allowed.problem is null and allowed.field in ('day', 'weekday', 'month', 'year')
),

matches as (
    select * from candidates
    where
        case
            when value is null then true
            when field = 'year' then value = year(calendar_date)
            when field = 'month' then value = month(calendar_date)
            when field = 'weekday' and week_of_month = -1 then value = weekday and day_of_month + 7 > month_length
            when field = 'weekday' then value = weekday and coalesce(week_of_month = ceil(day_of_month / 7), true)
            when not is_nearest_weekday then wanted_day = day_of_month
            -- The nearest weekday never lies in another month.
            when wanted_day not between 1 and month_length then false
            when weekday = 5 then wanted_day - day_of_month in (0, 1) or (wanted_day = month_length and wanted_day - day_of_month = 2)
            when weekday = 1 then day_of_month - wanted_day in (0, 1) or (wanted_day = 1 and day_of_month = 3)
            else wanted_day = day_of_month and weekday between 2 and 4
        end
),

due_days as (
    select
        schedule,
        day_number,
        is_ahead
    from matches
    group by schedule, day_number, is_ahead, allows_either_day
    having
        bool_or(field = 'year') and bool_or(field = 'month')
        and case
            when allows_either_day then bool_or(field in ('day', 'weekday'))
            else bool_or(field = 'day') and bool_or(field = 'weekday')
        end
)

-- Two days to either side, since the clocks can skip the only time of one.
select
    schedule,
    day_number,
    is_ahead,
    lag(day_number, 2, -1000000) over (partition by schedule order by day_number) as nearby_from,
    lead(day_number, 2, 1000000) over (partition by schedule order by day_number) as nearby_until
from due_days
