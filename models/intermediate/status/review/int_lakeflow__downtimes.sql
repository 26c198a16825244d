-- One row per stretch in which a pipeline was unavailable. Stretches do not overlap, and one that goes on has no end.
with updates as (
    select
        updates.*,
        lead(updates.started_at) over in_order as next_started_at,
        coalesce(lead(updates.is_continuous) over in_order, pipelines.is_continuous) as stays_continuous
    from {{ ref('int_lakeflow__updates') }} as updates
    inner join {{ ref('int_lakeflow__pipelines') }} as pipelines on updates.pipeline_id = pipelines.pipeline_id
    where updates.counts_for_health
    window in_order as (partition by updates.pipeline_id order by updates.update_number)
),

lapses as (
    -- Failing
    select
        pipeline_id,
        successor_id,
        from_second,
        until_second
    from {{ ref('int_lakeflow__service_incidents') }}
    where not was_all_attended
    union all
    -- Overdue
    select
        pipeline_id,
        successor_id,
        min(deadline_second) as from_second,
        awaited_until_second as until_second
    from {{ ref('int_lakeflow__due_runs') }}
    where not is_met
    group by pipeline_id, successor_id, awaited_until_second
),

faults as (
    -- A new id inherits what it has not mended yet.
    select
        case when ids.is_successor then lapses.successor_id else lapses.pipeline_id end as pipeline_id,
        lapses.from_second,
        lapses.until_second
    from lapses
    inner join (values (false), (true)) as ids (is_successor) on not ids.is_successor or lapses.successor_id is not null
    union all
    -- Silent
    select
        pipeline_id,
        from_second,
        until_second
    from {{ ref('int_lakeflow__silences') }}
    union all
    -- Overdue, with no promise but its rhythm
    select
        pipeline_id,
        from_second,
        until_second
    from {{ ref('int_lakeflow__broken_rhythms') }}
    union all
    -- Continuous, with no live update
    select
        pipeline_id,
        {{ lakeflow_monitor.epoch_seconds('ended_at') }} as from_second,
        {{ lakeflow_monitor.epoch_seconds('next_started_at') }} as until_second
    from updates
    where is_continuous and stays_continuous and not is_attended and ended_at is not null
    union all
    -- Continuous, and stuck while it starts
    select
        pipeline_id,
        {{ lakeflow_monitor.epoch_seconds('started_at') }} + {{ lakeflow_monitor.threshold('startup_minutes') }} * 60 as from_second,
        {{ lakeflow_monitor.epoch_seconds('coalesce(running_at, ended_at, next_started_at)') }} as until_second
    from updates
    where is_continuous and not is_attended and run_status is not null
),

-- Each fault keeps only the part that no earlier one covers. 1e12 seconds stand for no end.
remainders as (
    select
        pipeline_id,
        greatest(from_second, max(coalesce(until_second, 1e12)) over (
            partition by pipeline_id order by from_second asc, until_second asc nulls last rows between unbounded preceding and 1 preceding
        )) as from_second,
        until_second
    from faults
)

select
    pipeline_id,
    from_second,
    until_second
from remainders
where from_second < coalesce(until_second, 1e12)
