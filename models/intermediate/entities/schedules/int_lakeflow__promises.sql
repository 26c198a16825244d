-- One row per pipeline, with a null table, and per table that has a promise or a rhythm: what it is held to.
{{ config(materialized='table') }}

with pipelines as (
    select * from {{ ref('int_lakeflow__pipelines') }}
),

declarations as (
    select
        pipeline_id,
        '' as table_key,
        coalesce(schedule, job_schedule) as schedule,
        case when job_schedule is null then timezone else job_timezone end as timezone,
        grace_seconds,
        -- A job's period says nothing of how long a stream may be silent.
        coalesce(expected_interval_seconds, case when is_continuous is not true then job_interval_seconds end) as expected_interval_seconds
    from pipelines
    union all
    select
        tables.pipeline_id,
        tables.table_name as table_key,
        tables.schedule,
        nullif(coalesce(tables.timezone, pipelines.timezone), '') as timezone,
        tables.grace_seconds,
        tables.expected_interval_seconds
    from {{ ref('int_lakeflow__table_settings') }} as tables
    inner join pipelines on tables.pipeline_id = pipelines.pipeline_id
),

rhythms as (
    select
        *,
        coalesce(table_name, '') as table_key
    from {{ ref('int_lakeflow__rhythms') }}
),

promises as (
    select
        pipelines.pipeline_id,
        nullif(coalesce(declarations.table_key, rhythms.table_key), '') as table_name,
        declarations.schedule,
        declarations.timezone,
        declarations.grace_seconds,
        declarations.expected_interval_seconds,
        case when declarations.table_key = '' then pipelines.job_id end as job_id,
        pipelines.job_in_force_since,
        rhythms.interval_seconds as inferred_interval_seconds,
        rhythms.limit_seconds as inferred_limit_seconds,
        case
            when pipelines.is_continuous then case when declarations.expected_interval_seconds is not null then 'silence' end
            when usable_schedules.schedule is not null and declarations.timezone is not null then 'schedule'
            when declarations.expected_interval_seconds is not null then 'interval'
            -- The weekend that would explain a gap may be in the history that is still to load.
            when rhythms.limit_seconds is not null and not pipelines.is_loading_history then 'inferred'
        end as kind
    from declarations
    full join rhythms on declarations.pipeline_id = rhythms.pipeline_id and declarations.table_key = rhythms.table_key
    inner join pipelines on coalesce(declarations.pipeline_id, rhythms.pipeline_id) = pipelines.pipeline_id
    left join {{ ref('int_lakeflow__usable_schedules') }} as usable_schedules on declarations.schedule = usable_schedules.schedule
)

select
    pipeline_id,
    table_name,
    kind,
    case when kind = 'schedule' then schedule end as schedule,
    timezone,
    case when kind in ('schedule', 'interval') then job_id end as job_id,
    case when kind in ('schedule', 'interval') and job_id is not null then job_in_force_since end as in_force_since,
    case when kind != 'inferred' then grace_seconds end as grace_seconds,
    expected_interval_seconds,
    inferred_interval_seconds,
    case kind
        when 'silence' then expected_interval_seconds + coalesce(grace_seconds, 0)
        when 'interval' then {{ lakeflow_monitor.interval_limit('expected_interval_seconds', 'grace_seconds') }}
        when 'inferred' then inferred_limit_seconds
    end as limit_seconds
from promises
where table_name is null or kind is not null
