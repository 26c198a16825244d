-- One row per stretch in which a pipeline that had no promise was overdue by its rhythm. One that goes on has no end.
{{ config(materialized='ephemeral') }}
{% set earlier_runs = [lakeflow_monitor.setting('inferred_runs') | int - 1, 1] | max %}

with successes as (
    select
        updates.pipeline_id,
        updates.is_attended,
        updates.update_number,
        {{ lakeflow_monitor.epoch_seconds('updates.ended_at') }} as success_second,
        {{ lakeflow_monitor.epoch_seconds('lead(updates.ended_at) over in_order') }} as next_second,
        {{ lakeflow_monitor.rhythm_limit('promises.inferred_interval_seconds') }} as usual_limit_seconds
    from {{ ref('int_lakeflow__updates') }} as updates
    inner join {{ ref('int_lakeflow__promises') }} as promises on updates.pipeline_id = promises.pipeline_id and promises.table_name is null
    where updates.counts_for_health and updates.outcome = 'COMPLETED' and promises.inferred_interval_seconds is not null
    window in_order as (partition by updates.pipeline_id order by updates.update_number)
),

waits as (
    select
        pipeline_id,
        success_second,
        next_second,
        usual_limit_seconds,
        -- A person's run ends a wait, but does not change which night or weekend it is.
        max(case when not is_attended then success_second end) over in_order as quiet_from_second,
        -- Its first runs, and a time when it ran less often, are not held to today's rhythm.
        count(case when not is_attended then 1 end) over in_order > {{ earlier_runs }}
        and {{ lakeflow_monitor.moving_median('next_second - success_second') }} over (
            partition by pipeline_id order by update_number rows between {{ earlier_runs }} preceding and 1 preceding
        ) <= usual_limit_seconds as was_in_rhythm
    from successes
    window in_order as (partition by pipeline_id order by update_number)
),

long_waits as (
    select * from waits
    where coalesce(next_second - success_second > usual_limit_seconds, true)
),

pairs as (
    select
        waits.*,
        others.next_second - others.quiet_from_second as other_seconds,
        abs(others.quiet_from_second - waits.quiet_from_second) as apart_seconds,
        cast(floor(abs(others.quiet_from_second - waits.quiet_from_second) / 86400 + 5e-1) as bigint) as apart_days
    from long_waits as waits
    inner join long_waits as others on waits.pipeline_id = others.pipeline_id
    where waits.was_in_rhythm or waits.next_second is null
),

-- A wait that also comes at that time on the day before or after, or in another week, is a night or a weekend.
limits as (
    select
        pipeline_id,
        success_second,
        next_second,
        greatest(
            usual_limit_seconds,
            max(other_seconds) filter (
                where
                (apart_days = 1 or apart_days % 7 = 0) and apart_days between 1 and {{ lakeflow_monitor.threshold('history_days') }}
                and abs(apart_seconds - apart_days * 86400) <= {{ lakeflow_monitor.threshold('same_time_hours') }} * 3600
            ) * {{ lakeflow_monitor.threshold('longest_gap_factor') }}
        ) as limit_seconds
    from pairs
    group by pipeline_id, success_second, next_second, usual_limit_seconds
),

lapses as (
    select
        limits.pipeline_id,
        -- The wait that goes on has the limit of its alert.
        greatest(
            limits.success_second
            + coalesce(case when limits.next_second is null then promises.inferred_limit_seconds end, limits.limit_seconds),
            promises.from_second
        ) as from_second,
        least(limits.next_second, promises.until_second) as until_second
    from limits
    inner join {{ ref('int_lakeflow__service_promises') }} as promises on limits.pipeline_id = promises.pipeline_id
    where promises.kind = 'inferred'
)

select
    pipeline_id,
    from_second,
    until_second
from lapses
where coalesce(from_second < until_second, true)
