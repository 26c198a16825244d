-- Every failed update is in one incident, and those of the open incident are in the pipeline's health.
{{ lakeflow_monitor.after_alerts() }}

with failed_updates as (
    select
        pipeline_id,
        count(*) as failure_count
    from {{ lakeflow_monitor.upstream('int_lakeflow__updates') }}
    where counts_for_health and outcome = 'FAILED'
    group by pipeline_id
),

incidents as (
    select
        pipeline_id,
        sum(attempts) as attempts,
        sum(attempts) filter (where status = 'open') as open_attempts
    from {{ lakeflow_monitor.upstream('int_lakeflow__incidents') }}
    group by pipeline_id
),

checked_pipelines as (
    select
        pipelines.pipeline_id,
        failed_updates.failure_count,
        incidents.attempts,
        pipelines.consecutive_failures,
        case
            when coalesce(failed_updates.failure_count, 0) != coalesce(incidents.attempts, 0) then 'each failed update is in one incident'
            when pipelines.consecutive_failures != coalesce(incidents.open_attempts, 0) then 'run_health has the open incident'
        end as failed_check
    from {{ lakeflow_monitor.upstream('int_lakeflow__pipeline_status') }} as pipelines
    left join failed_updates on pipelines.pipeline_id = failed_updates.pipeline_id
    left join incidents on pipelines.pipeline_id = incidents.pipeline_id
)

select * from checked_pipelines
where failed_check is not null
