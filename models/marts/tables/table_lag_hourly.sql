-- One row per pipeline, table and hour with a backlog or a latency: the hour's last readings, and its worst.
with flow_readings as (
    select
        hours.pipeline_id,
        flows.table_name,
        hours.event_hour,
        max(hours.backlog) as backlog,
        max(hours.latency) as latency,
        max(hours.peak_backlog_seconds) as peak_backlog_seconds,
        max(hours.peak_latency_seconds) as peak_latency_seconds
    from {{ ref('int_lakeflow__flow_hours') }} as hours
    inner join {{ ref('int_lakeflow__flow_runs') }} as flows
        on hours.pipeline_id = flows.pipeline_id and hours.update_key = flows.update_key and hours.flow_key = flows.flow_key
    where flows.table_name is not null and flows.is_counted and (hours.backlog is not null or hours.latency is not null)
    group by hours.pipeline_id, flows.table_name, hours.flow_key, hours.event_hour
)

select
    pipeline_id,
    table_name,
    event_hour,
    {{ lakeflow_monitor.total('backlog.backlog_bytes') }} as backlog_bytes,
    {{ lakeflow_monitor.total('backlog.backlog_records') }} as backlog_records,
    {{ lakeflow_monitor.total('backlog.backlog_files') }} as backlog_files,
    max(backlog.backlog_seconds) as backlog_seconds,
    max(latency.latency_seconds) as latency_seconds,
    max(peak_backlog_seconds) as peak_backlog_seconds,
    max(peak_latency_seconds) as peak_latency_seconds
from flow_readings
group by pipeline_id, table_name, event_hour
