-- One row per storm: a stretch in which far more pipelines than usual fail for causes that are not their own.
-- Times are seconds since the epoch.
{{ config(materialized='ephemeral') }}
{% set window = (lakeflow_monitor.setting('storm_minutes') * 60) | int %}

with failures as (
    select
        *,
        cast(null as string) as alert_id,
        'update_failed' as rule
    from {{ ref('int_lakeflow__failure_causes') }}
    where is_urgent and not is_own and {{ window }} > 0
),

-- A pipeline counts as failing until a window after its last failure. After half a day it is simply broken, and feeds no storm.
spells as (
    select
        pipeline_id,
        {{ lakeflow_monitor.epoch_seconds('started_at') }} as from_second,
        least({{ lakeflow_monitor.epoch_seconds('last_failed_at') }}, {{ lakeflow_monitor.epoch_seconds('started_at') }} + 43200)
        + {{ window }} as until_second
    from failures
    -- Failures in a maintenance window were foreseen.
    where not {{ lakeflow_monitor.is_snoozed('failures', ref('lakeflow_monitor', 'alert_snoozes'), 'failures.started_at') }}
),

spells_in_order as (
    select
        *,
        coalesce(max(until_second) over (
            partition by pipeline_id order by from_second, until_second rows between unbounded preceding and 1 preceding
        ), 0) as counted_second
    from spells
),

steps as (
    select
        case when signs.step = 1 then greatest(spells.from_second, spells.counted_second) else spells.until_second end as at_second,
        signs.step,
        signs.step = 1 and spells.from_second > spells.counted_second as is_onset
    from spells_in_order as spells
    cross join (values (1), (-1)) as signs (step)
    where spells.until_second > spells.counted_second
),

changes as (
    select
        at_second,
        sum(step) as step,
        count(*) filter (where is_onset) as onsets
    from steps
    group by at_second
),

fleet as (
    select {{ lakeflow_monitor.epoch_seconds('min(first_event_at)') }} as first_second from {{ ref('int_lakeflow__pipelines') }}
),

moments as (
    select
        changes.at_second,
        lead(changes.at_second) over (order by changes.at_second) as next_second,
        sum(changes.step) over (order by changes.at_second) as failing_count,
        sum(changes.onsets) over (order by changes.at_second range between {{ window }} preceding and current row) as onset_count,
        -- The mean of the past week, less the last half day, in which this storm may have begun.
        coalesce(sum(changes.onsets) over (order by changes.at_second range between 604800 preceding and 43200 preceding), 0)
        * cast({{ window }} as double) / greatest(least(changes.at_second - fleet.first_second, 604800) - 43200, 43200) as usual_count
    from changes
    cross join fleet
),

-- Chance alone strays by the square root of a count.
moments_with_limits as (
    select
        *,
        greatest({{ lakeflow_monitor.threshold('outage_pipelines') }}, usual_count + 6 * sqrt(usual_count)) as storm_count
    from moments
),

stretches as (
    select
        *,
        count(case when failing_count < storm_count then 1 end) over (order by at_second) as stretch_number
    from moments_with_limits
)

select
    min(at_second) filter (where onset_count >= storm_count) - {{ window }} as from_second,
    max(next_second) as until_second
from stretches
where failing_count >= storm_count
group by stretch_number
having bool_or(onset_count >= storm_count)
