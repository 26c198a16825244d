-- One row per pipeline, with a null table, and per table that has a promise or a rhythm: what it is held to.
{{ config(materialized='table') }}

with pipelines as (
    select * from {{ ref('int_lakeflow__pipelines') }}
),

declarations as (
    select
        pipeline_id,
        '' as table_key,
        schedule,
        timezone,
        grace_seconds,
        expected_interval_seconds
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

usable_schedules as (
    select distinct schedule from {{ ref('int_lakeflow__due_days') }}
),

promises as (
    select
        pipelines.pipeline_id,
        nullif(coalesce(declarations.table_key, rhythms.table_key), '') as table_name,
        declarations.schedule,
        declarations.timezone,
        declarations.grace_seconds,
        declarations.expected_interval_seconds,
        rhythms.interval_seconds as inferred_interval_seconds,
        rhythms.limit_seconds as inferred_limit_seconds,
        case
            when pipelines.is_continuous then case when declarations.expected_interval_seconds is not null then 'silence' end
            when usable_schedules.schedule is not null and declarations.timezone is not null then 'schedule'
            when declarations.expected_interval_seconds is not null then 'interval'
            when rhythms.limit_seconds is not null then 'inferred'
        end as kind
    from declarations
    full join rhythms on declarations.pipeline_id = rhythms.pipeline_id and declarations.table_key = rhythms.table_key
    inner join pipelines on coalesce(declarations.pipeline_id, rhythms.pipeline_id) = pipelines.pipeline_id
    left join usable_schedules on declarations.schedule = usable_schedules.schedule
)

select
    pipeline_id,
    table_name,
    kind,
    case when kind = 'schedule' then schedule end as schedule,
    timezone,
    case when kind != 'inferred' then grace_seconds end as grace_seconds,
    expected_interval_seconds,
    inferred_interval_seconds,
    case kind
        when 'silence' then expected_interval_seconds + coalesce(grace_seconds, 0)
        when 'interval'
            then coalesce(
                expected_interval_seconds + grace_seconds, expected_interval_seconds * {{ lakeflow_monitor.threshold('overdue_factor') }}
            )
        when 'inferred' then inferred_limit_seconds
    end as limit_seconds
from promises
where table_name is null or kind is not null
