-- One row per pipeline and table: is data moving, and how much has moved?
{{ config(grants=lakeflow_monitor.grants()) }}

select
    tables.pipeline_id,
    pipelines.pipeline_name,
    tables.table_name,
    tables.phase,
    case when overdue.table_name is null then statuses.status else 'overdue' end as status,
    coalesce(overdue.overdue_reason, statuses.status_reason) as status_reason,
    tables.flow_count,
    tables.rows_output,
    tables.rows_upserted,
    tables.rows_deleted,
    tables.rows_dropped,
    tables.bytes_output,
    snapshots.snapshot_rows,
    coalesce(snapshots.snapshot_attempts, 0) as snapshot_attempts,
    snapshots.snapshot_percent,
    snapshots.snapshot_seconds_left,
    snapshots.snapshot_started_at,
    tables.latency_seconds,
    tables.batch_seconds,
    tables.source_changed_at,
    tables.failed_at,
    tables.last_event_at,
    tables.last_report_at,
    tables.last_change_at,
    pipeline_statuses.heartbeat_seconds,
    pipelines.is_gateway,
    pipelines.owner,
    pipelines.observed_until,
    tables.last_refreshed_at
from {{ ref('int_lakeflow__tables') }} as tables
inner join {{ ref('int_lakeflow__table_status') }} as statuses
    on tables.pipeline_id = statuses.pipeline_id and tables.table_name = statuses.table_name
inner join {{ ref('int_lakeflow__pipeline_status') }} as pipeline_statuses on tables.pipeline_id = pipeline_statuses.pipeline_id
inner join {{ ref('int_lakeflow__pipelines') }} as pipelines on tables.pipeline_id = pipelines.pipeline_id
left join {{ ref('int_lakeflow__snapshots') }} as snapshots
    on tables.pipeline_id = snapshots.pipeline_id and tables.table_name = snapshots.table_name
left join {{ ref('int_lakeflow__overdue_tables') }} as overdue
    on tables.pipeline_id = overdue.pipeline_id and tables.table_name = overdue.table_name and statuses.status not in ('failed', 'stalled')
