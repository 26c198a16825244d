-- One row per pipeline and UTC day: did it keep its promise, and for how long was it unavailable?
{{ config(grants=lakeflow_monitor.grants()) }}

with days as (
    select
        periods.*,
        numbers.item as day_number,
        greatest(periods.from_second, numbers.item * 86400) as day_from_second,
        least(periods.until_second, (numbers.item + 1) * 86400) as day_until_second
    from {{ ref('int_lakeflow__service_periods') }} as periods
    {{ lakeflow_monitor.explode(lakeflow_monitor.numbers(
        'cast(floor(periods.from_second / 86400) as bigint)', 'cast(floor((periods.until_second - 1) / 86400) as bigint)'), 'numbers') }}
),

downtimes as (
    select
        days.pipeline_id,
        days.day_number,
        sum(least(downtimes.until_second, days.day_until_second) - greatest(downtimes.from_second, days.day_from_second)) as seconds
    from days
    inner join {{ ref('int_lakeflow__downtimes') }} as downtimes on days.pipeline_id = downtimes.pipeline_id
    where downtimes.from_second < days.day_until_second and coalesce(downtimes.until_second > days.day_from_second, true)
    group by 1, 2
),

runs as (
    select
        pipeline_id,
        floor(due_second / 86400) as day_number,
        count(*) as runs_due,
        count(*) filter (where is_met) as runs_met
    from {{ ref('int_lakeflow__due_runs') }}
    group by 1, 2
),

incidents as (
    select
        pipeline_id,
        floor(from_second / 86400) as day_number,
        count(*) filter (where not was_all_attended) as incidents,
        count(until_second) filter (where not was_all_attended) as incidents_recovered,
        sum(until_second - from_second) filter (where not was_all_attended) as recovery_seconds,
        count(*) filter (where was_all_attended) as attended_incidents
    from {{ ref('int_lakeflow__service_incidents') }}
    group by 1, 2
)

select
    days.pipeline_id,
    days.pipeline_name,
    days.owner,
    days.tier,
    date '1970-01-01' + cast(days.day_number as int) as service_date,
    promises.kind as promise,
    case when promises.kind in ('schedule', 'interval') then coalesce(runs.runs_due, 0) end as runs_due,
    case when promises.kind in ('schedule', 'interval') then coalesce(runs.runs_met, 0) end as runs_met,
    (days.day_until_second - days.day_from_second) / 6e1 as minutes_observed,
    coalesce(downtimes.seconds, 0) / 6e1 as minutes_unavailable,
    1 - {{ lakeflow_monitor.share('coalesce(downtimes.seconds, 0)', 'days.day_until_second - days.day_from_second') }} as availability,
    coalesce(incidents.incidents, 0) as incidents,
    coalesce(incidents.incidents_recovered, 0) as incidents_recovered,
    coalesce(incidents.recovery_seconds, 0) / 6e1 as recovery_minutes,
    coalesce(incidents.attended_incidents, 0) as attended_incidents,
    days.workspace_id,
    days.environment,
    days.is_production
from days
left join {{ ref('int_lakeflow__service_promises') }} as promises
    on
        days.pipeline_id = promises.pipeline_id and days.day_until_second > promises.from_second
        and coalesce(days.day_from_second < promises.until_second, true)
left join downtimes on days.pipeline_id = downtimes.pipeline_id and days.day_number = downtimes.day_number
left join runs on days.pipeline_id = runs.pipeline_id and days.day_number = runs.day_number
left join incidents on days.pipeline_id = incidents.pipeline_id and days.day_number = incidents.day_number
-- A day of several promises is named for the last that made runs due.
qualify row_number() over (
    partition by days.pipeline_id, days.day_number order by promises.kind = 'inferred' asc nulls last, promises.from_second desc nulls last
) = 1
