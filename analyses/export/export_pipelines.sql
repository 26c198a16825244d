-- One row per pipeline in use: its health now, and the durations of its last run.
with last_runs as (
    select *
    from {{ ref('lakeflow_monitor', 'events_summary') }}
    where run_end_time <= {{ lakeflow_monitor.wall_clock() }} and not is_dry_run
    qualify row_number() over (partition by pipeline_id order by run_end_time desc, update_id asc) = 1
),

open_alerts as (
    select
        pipeline_id,
        count(*) filter (where severity = 'page') as pages,
        count(*) filter (where severity = 'ticket') as tickets
    from {{ ref('lakeflow_monitor', 'alerts') }}
    group by pipeline_id
),

gauges as (
    select
        pipelines.pipeline_id as row_key,
        pipelines.pipeline_id,
        pipelines.pipeline_name,
        pipelines.owner,
        pipelines.health,
        1 as has_health,
        case when pipelines.health = 'healthy' then 1 else 0 end as healthy,
        pipelines.consecutive_failures,
        coalesce(open_alerts.pages, 0) as open_pages,
        coalesce(open_alerts.tickets, 0) as open_tickets,
        {{ lakeflow_monitor.seconds_between('pipelines.last_success_at', lakeflow_monitor.wall_clock()) }} as success_age_seconds,
        {{ lakeflow_monitor.seconds_between('pipelines.observed_until', lakeflow_monitor.wall_clock()) }} as observation_age_seconds,
        last_runs.duration_seconds,
        last_runs.waiting_seconds,
        last_runs.setup_seconds,
        last_runs.running_seconds
    from {{ ref('lakeflow_monitor', 'run_health') }} as pipelines
    left join last_runs on pipelines.pipeline_id = last_runs.pipeline_id
    left join open_alerts on pipelines.pipeline_id = open_alerts.pipeline_id
    where not pipelines.is_retired
)

select * from gauges
{{ lakeflow_monitor.export_page(page | default(none)) }}
