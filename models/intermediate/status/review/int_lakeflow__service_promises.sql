-- One row per pipeline and stretch of time in which it was held to one promise, or to its rhythm. The last may have no end.
{{ config(materialized='ephemeral') }}

with history as (
    select * from {{ ref('int_lakeflow__trigger_history') }}
),

-- The inventory has only a job's first and last run, so the log tells when something else began to start a paused job.
takeovers as (
    select
        history.pipeline_id,
        history.from_at,
        min(updates.started_at) as taken_over_at
    from history
    inner join {{ ref('int_lakeflow__updates') }} as updates
        on history.pipeline_id = updates.pipeline_id and history.takeover_from <= updates.started_at
    where updates.counts_for_health and updates.trigger_cause = 'JOB_TASK'
    group by history.pipeline_id, history.from_at
),

stretches as (
    select
        pipelines.pipeline_id,
        history.job_id,
        history.schedule as job_schedule,
        coalesce(history.from_at, {{ lakeflow_monitor.from_micros(0) }}) as from_at,
        least(
            history.until_at,
            takeovers.taken_over_at,
            -- A continuous pipeline had runs to miss only while it still completed them.
            case when pipelines.is_continuous and history.job_id is not null then coalesce(record.last_success_at, history.from_at) end
        ) as until_at,
        case
            when history.pipeline_id is null then promises.kind
            when usable_schedules.schedule is not null and history.timezone is not null then 'schedule'
            when history.interval_seconds is not null then 'interval'
            when pipelines.is_continuous or pipelines.is_loading_history then null
            when promises.inferred_interval_seconds is not null then 'inferred'
        end as kind,
        coalesce(history.interval_seconds, pipelines.expected_interval_seconds, promises.inferred_interval_seconds) as interval_seconds,
        pipelines.grace_seconds,
        record.slowest_p95_seconds,
        case when promises.kind = 'inferred' then promises.limit_seconds end as inferred_limit_seconds
    from {{ ref('int_lakeflow__pipelines') }} as pipelines
    inner join {{ ref('int_lakeflow__promises') }} as promises on pipelines.pipeline_id = promises.pipeline_id
    left join {{ ref('int_lakeflow__track_records') }} as record on pipelines.pipeline_id = record.pipeline_id
    -- The settings have no history, so a promise there outranks a job's on every day.
    left join history
        on pipelines.pipeline_id = history.pipeline_id and pipelines.schedule is null and pipelines.expected_interval_seconds is null
    left join takeovers on history.pipeline_id = takeovers.pipeline_id and history.from_at = takeovers.from_at
    left join {{ ref('int_lakeflow__usable_schedules') }} as usable_schedules on history.schedule = usable_schedules.schedule
    where promises.table_name is null
),

stretches_in_seconds as (
    select
        *,
        {{ lakeflow_monitor.epoch_seconds(
            'coalesce(case when job_id is null then lag(until_at) over (partition by pipeline_id order by from_at) end, from_at)'
        ) }} as from_second,
        {{ lakeflow_monitor.epoch_seconds('until_at') }} as until_second,
        min(case when coalesce(kind, '') not in ('schedule', 'interval') then {{ lakeflow_monitor.epoch_seconds('from_at') }} end)
            over (partition by pipeline_id order by from_at desc) as released_second
    from stretches
)

select
    pipeline_id,
    kind,
    from_second,
    until_second,
    released_second,
    job_id,
    job_schedule,
    interval_seconds,
    grace_seconds,
    slowest_p95_seconds,
    inferred_limit_seconds
from stretches_in_seconds
where kind is not null and coalesce(from_second < until_second, true)
