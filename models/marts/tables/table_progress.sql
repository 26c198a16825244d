-- One row per pipeline and table: is data moving, and how much has moved?
{{ config(materialized='table') }}

with judged as (
    select
        tables.*,
        pipelines.pipeline_name,
        pipelines.owner,
        pipelines.is_gateway,
        pipelines.has_progress_events,
        pipelines.heartbeat_seconds,
        pipelines.observed_until,
        case
            when not tables.is_current then 'stopped'
            when tables.failed_at is not null then 'failed'
            when tables.last_report_at is null then 'not_started'
            when tables.is_finished then 'complete'
            when not pipelines.is_live then 'stopped'
            when pipelines.is_continuous is not true and not tables.is_in_live_update then 'stopped'
            when
                pipelines.promises_heartbeats
                and pipelines.observed_until > pipelines.grace_until
                and {{ lakeflow_monitor.seconds_between('tables.last_report_at', 'pipelines.observed_until') }}
                > pipelines.silence_limit_seconds
                then 'stalled'
            when
                {{ lakeflow_monitor.seconds_between('tables.last_change_at', 'pipelines.observed_until') }}
                <= pipelines.silence_limit_seconds
                then 'active'
            else 'idle'
        end as status
    from {{ ref('int_lakeflow__tables') }} as tables
    inner join {{ ref('int_lakeflow__pipeline_state') }} as pipelines on tables.pipeline_id = pipelines.pipeline_id
)

select
    judged.pipeline_id,
    judged.pipeline_name,
    judged.table_name,
    judged.phase,
    judged.status,
    case
        when not judged.is_current then 'A newer update no longer defines it.'
        when judged.status = 'failed' then coalesce(judged.error_message, 'A flow failed, and the log gives no reason.')
        when judged.status = 'complete' then 'Its flows finished.'
        when judged.status = 'stopped' then 'Its update ended before it finished.'
        when judged.is_gateway and not judged.has_progress_events then 'Progress events are off, so no stall can be seen.'
        when judged.status = 'not_started' then 'It is defined, and was never picked up.'
        when judged.status = 'stalled'
            then
                'No heartbeat for '
                || {{ lakeflow_monitor.duration_text(lakeflow_monitor.seconds_between('judged.last_report_at', 'judged.observed_until')) }}
                || '; one is due every ' || cast(judged.heartbeat_seconds as string) || ' s.'
        when judged.status = 'active' then 'Rows are moving.'
        else 'It is alive, with no recent change.'
    end as status_reason,
    judged.flow_count,
    judged.rows_output,
    judged.rows_upserted,
    judged.rows_deleted,
    judged.rows_dropped,
    judged.bytes_output,
    snapshots.snapshot_rows,
    coalesce(snapshots.snapshot_attempts, 0) as snapshot_attempts,
    snapshots.snapshot_percent,
    snapshots.snapshot_seconds_left,
    snapshots.snapshot_started_at,
    judged.latency_seconds,
    judged.batch_seconds,
    judged.source_changed_at,
    judged.failed_at,
    judged.last_event_at,
    judged.last_report_at,
    judged.last_change_at,
    judged.heartbeat_seconds,
    judged.is_gateway,
    judged.owner,
    judged.observed_until
from judged
left join {{ ref('int_lakeflow__snapshots') }} as snapshots
    on judged.pipeline_id = snapshots.pipeline_id and judged.table_name = snapshots.table_name
