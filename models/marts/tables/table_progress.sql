-- One row per pipeline and table: is data moving, and how much has moved?
{{ config(grants=lakeflow_monitor.grants()) }}

-- A table shares its pipeline's promise unless it has its own. An update that did not finish may have kept it for some.
with left_behind as (
    select
        tables.pipeline_id,
        tables.table_name,
        'Its pipeline is overdue. ' || deadlines.overdue_reason as overdue_reason
    from {{ ref('int_lakeflow__tables') }} as tables
    inner join {{ ref('int_lakeflow__pipeline_deadlines') }} as deadlines on tables.pipeline_id = deadlines.pipeline_id
    inner join {{ ref('int_lakeflow__pipeline_health') }} as verdicts on tables.pipeline_id = verdicts.pipeline_id
    inner join {{ ref('int_lakeflow__pipelines') }} as pipelines on tables.pipeline_id = pipelines.pipeline_id
    left join {{ ref('int_lakeflow__table_settings') }} as settings
        on tables.pipeline_id = settings.pipeline_id and tables.table_name = settings.table_name
    where
        verdicts.health = 'overdue' and settings.schedule is null and settings.expected_interval_seconds is null
        and coalesce(
            tables.last_refreshed_at < deadlines.last_due_at,
            {{ lakeflow_monitor.seconds_between('tables.last_refreshed_at', 'pipelines.observed_until') }} > deadlines.allowed_seconds,
            true
        )
)

select
    tables.pipeline_id,
    pipelines.pipeline_name,
    tables.table_name,
    tables.phase,
    case when coalesce(overdue.table_name, left_behind.table_name) is null then statuses.status else 'overdue' end as status,
    coalesce(overdue.overdue_reason, left_behind.overdue_reason, statuses.status_reason) as status_reason,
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
left join left_behind
    on tables.pipeline_id = left_behind.pipeline_id and tables.table_name = left_behind.table_name and statuses.status = 'complete'
where tables.is_table
