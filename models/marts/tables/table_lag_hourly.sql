-- One row per pipeline, table and hour with a backlog or a latency: the hour's last readings, and its worst.
{{ config(grants=lakeflow_monitor.grants()) }}

with flow_readings as (
    select
        pipeline_id,
        table_name,
        event_hour,
        {{ lakeflow_monitor.max_by('case when has_true_backlog then backlog_bytes end', 'backlog_at') }} as backlog_bytes,
        {{ lakeflow_monitor.max_by('case when has_true_backlog then backlog_records end', 'backlog_at') }} as backlog_records,
        {{ lakeflow_monitor.max_by('case when has_true_backlog then backlog_files end', 'backlog_at') }} as backlog_files,
        {{ lakeflow_monitor.max_by('case when has_true_backlog then backlog_seconds end', 'backlog_at') }} as backlog_seconds,
        max_by(latency_seconds, latency_at) filter (where latency_seconds is not null) as latency_seconds,
        max(peak_backlog_seconds) filter (where has_true_backlog) as peak_backlog_seconds,
        max(peak_latency_seconds) as peak_latency_seconds
    from {{ ref('int_lakeflow__table_hours') }}
    where (backlog_at is not null and has_true_backlog) or latency_seconds is not null
    group by pipeline_id, table_name, flow_key, event_hour
),

hours as (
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
)

select
    hours.*,
    pipelines.pipeline_name,
    pipelines.owner
from hours
left join {{ ref('int_lakeflow__pipelines') }} as pipelines on hours.pipeline_id = pipelines.pipeline_id
