-- One row per pipeline, table and hour with a backlog or a latency: the hour's last readings, and its worst.
with flow_readings as (
    select
        pipeline_id,
        table_name,
        event_hour,
        {{ lakeflow_monitor.max_by('backlog_bytes', 'backlog_at') }} as backlog_bytes,
        {{ lakeflow_monitor.max_by('backlog_records', 'backlog_at') }} as backlog_records,
        {{ lakeflow_monitor.max_by('backlog_files', 'backlog_at') }} as backlog_files,
        {{ lakeflow_monitor.max_by('backlog_seconds', 'backlog_at') }} as backlog_seconds,
        max_by(latency_seconds, latency_at) filter (where latency_seconds is not null) as latency_seconds,
        max(peak_backlog_seconds) as peak_backlog_seconds,
        max(peak_latency_seconds) as peak_latency_seconds
    from {{ ref('int_lakeflow__table_hours') }}
    where backlog_at is not null or latency_seconds is not null
    group by pipeline_id, table_name, flow_key, event_hour
)

select
    pipeline_id,
    table_name,
    event_hour,
    {{ lakeflow_monitor.total('backlog_bytes') }} as backlog_bytes,
    {{ lakeflow_monitor.total('backlog_records') }} as backlog_records,
    {{ lakeflow_monitor.total('backlog_files') }} as backlog_files,
    max(backlog_seconds) as backlog_seconds,
    max(latency_seconds) as latency_seconds,
    max(peak_backlog_seconds) as peak_backlog_seconds,
    max(peak_latency_seconds) as peak_latency_seconds
from flow_readings
group by pipeline_id, table_name, event_hour
