-- One row per pipeline, update and flow: its hours taken together, and the status that they leave it in.
{{ config(unique_key=['pipeline_id', 'update_key', 'flow_key']) }}

with runs as (
    select
        pipeline_id,
        update_key,
        flow_key,
        is_after_clock,
        max(loaded_at) as loaded_at,
        max(last_event_at) as last_event_at,
        min(first_report_at) as started_at,
        max(last_report_at) as last_report_at,
        -- A plan and its result can fall in different hours.
        case when bool_and(is_no_op) is not true then max(last_change_at) end as last_change_at,
        max(last_progress_at) as last_progress_at,
        min(first_heartbeat_at) as first_heartbeat_at,
        max(last_heartbeat_at) as last_heartbeat_at,

        max(origin_table) as origin_table,
        bool_or(is_view) as is_view,
        bool_or(is_snapshot) as is_snapshot,
        bool_or(is_recomputed) as is_recomputed,
        bool_or(has_running_counts) as has_running_counts,
        min_by(first_flow_id, event_hour) filter (where first_flow_id is not null) as first_flow_id,
        max_by(last_flow_id, event_hour) filter (where last_flow_id is not null) as last_flow_id,
        max(defined_at) as defined_at,
        {{ lakeflow_monitor.max_by('output_dataset', 'defined_at') }} as output_dataset,
        {{ lakeflow_monitor.max_by('flow_type', 'defined_at') }} as flow_type,
        {{ lakeflow_monitor.max_by('input_datasets', 'defined_at') }} as input_datasets,

        max(latest_status_at) as latest_status_at,
        {{ lakeflow_monitor.max_by('latest_status', 'latest_status_at') }} as latest_status,
        max(ending_status_at) as ending_status_at,
        {{ lakeflow_monitor.max_by('ending_status', 'ending_status_at') }} as ending_status,
        max(snapshot_status_at) as snapshot_status_at,
        {{ lakeflow_monitor.max_by('snapshot_status', 'snapshot_status_at') }} as snapshot_status,
        min_by(first_exception, event_hour) filter (where first_exception is not null) as first_exception,
        max_by(last_exception, event_hour) filter (where last_exception is not null) as last_exception,
        max_by(failure_message, event_hour) filter (where failure_message is not null) as failure_message,

        {{ lakeflow_monitor.total('rows_output') }} as rows_output,
        {{ lakeflow_monitor.total('rows_upserted') }} as rows_upserted,
        {{ lakeflow_monitor.total('rows_deleted') }} as rows_deleted,
        {{ lakeflow_monitor.total('rows_dropped') }} as rows_dropped,
        {{ lakeflow_monitor.total('bytes_output') }} as bytes_output,
        {{ lakeflow_monitor.total('executor_ms') }} as executor_ms,

        greatest(max(backlog_at), max(latency_at)) as measured_at,
        {{ lakeflow_monitor.max_by('backlog_bytes', 'backlog_at') }} as backlog_bytes,
        {{ lakeflow_monitor.max_by('backlog_records', 'backlog_at') }} as backlog_records,
        {{ lakeflow_monitor.max_by('backlog_files', 'backlog_at') }} as backlog_files,
        {{ lakeflow_monitor.max_by('backlog_seconds', 'backlog_at') }} as backlog_seconds,
        {{ lakeflow_monitor.max_by('latency_seconds', 'latency_at') }} as latency_seconds,
        {{ lakeflow_monitor.max_by('batch_seconds', 'latency_at') }} as batch_seconds,
        max(source_changed_at) as source_changed_at
    from {{ ref('int_lakeflow__flow_hours') }}
    where {{ lakeflow_monitor.is_touched(['pipeline_id', 'update_key']) }}
    group by pipeline_id, update_key, flow_key, is_after_clock
)

select
    *,
    case
        when snapshot_status = 'COMPLETED' then 'COMPLETED'
        when snapshot_status_at >= coalesce(latest_status_at, snapshot_status_at)
            then
                case
                    when snapshot_status = 'FAILED' then 'FAILED'
                    when snapshot_status = 'CANCELED' then 'STOPPED'
                    when ending_status_at = snapshot_status_at then ending_status
                    else 'RUNNING'
                end
        -- An ending outranks a status that ties with it.
        when ending_status_at = latest_status_at then ending_status
        when latest_status is not null then latest_status
        when started_at is not null then 'RUNNING'
    end as status
from runs
-- Events after the clock stand for a key only when it has no others.
qualify is_after_clock = bool_and(is_after_clock) over (partition by pipeline_id, update_key, flow_key)
