-- One row per pipeline that a job has run lately: what the tags of its jobs say of it. The job that runs it most comes first.
{{ config(materialized='ephemeral') }}

with ranked_jobs as (
    select
        *,
        row_number() over (partition by pipeline_id order by periods desc, last_run_at desc, job_id asc) as row_rank
    from {{ ref('int_lakeflow__jobs') }}
)

select
    pipeline_id,
    {{ lakeflow_monitor.first_filled('owner') }} as owner,
    {{ lakeflow_monitor.first_filled('tier') }} as tier,
    -- A test job that also runs a production pipeline must not silence it.
    case when count(environment) = count(*) and min(lower(environment)) = max(lower(environment)) then min(environment) end as environment
from ranked_jobs
group by pipeline_id
