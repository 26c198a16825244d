-- One row per pipeline: what its log and its promises give the rules, and a setting, to work on.
{{ config(materialized='ephemeral') }}

with promises as (
    select
        pipeline_id,
        bool_or(schedule is not null and job_id is null) as has_schedule,
        coalesce(bool_or(kind != 'inferred'), false) as has_promise,
        max(limit_seconds) filter (where kind = 'inferred' and table_name is null) as rhythm_limit_seconds
    from {{ ref('int_lakeflow__promises') }}
    group by pipeline_id
),

lag_reports as (
    select
        pipeline_id,
        count(coalesce(backlog_seconds, latency_seconds)) > 0 as reports_lag
    from {{ ref('int_lakeflow__flow_facts') }}
    group by pipeline_id
)

select
    pipelines.pipeline_id,
    promises.has_schedule,
    promises.has_promise,
    promises.rhythm_limit_seconds,
    coalesce(lag_reports.reports_lag, true) or pipelines.paired_gateway is not null as can_lag
from {{ ref('int_lakeflow__pipelines') }} as pipelines
inner join promises on pipelines.pipeline_id = promises.pipeline_id
left join lag_reports on pipelines.pipeline_id = lag_reports.pipeline_id
