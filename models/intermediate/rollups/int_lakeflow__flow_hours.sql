-- One row per pipeline, update, flow and hour: what the log said. A missing update or flow has the key ''.
{{ config(unique_key=['pipeline_id', 'update_key', 'flow_key', 'event_hour']) }}

with flow_events as (
    select
        *,
        -- A view's flow bears the view's name.
        coalesce(defined_dataset, flow_name, '') as flow_key,
        event_at > {{ lakeflow_monitor.build_clock() }} as is_after_clock,
        coalesce(rows_output, rows_upserted, rows_deleted) is not null as has_counts
    from {{ ref('stg_lakeflow__events') }}
    where
        {{ lakeflow_monitor.is_touched(['pipeline_id', 'event_hour']) }}
        and (
            event_type in ('flow_progress', 'flow_definition')
            or snapshot_status is not null
            or coalesce(rows_output, rows_upserted, rows_deleted, rows_dropped) is not null
            or dataset_type = 'VIEW'
            or (is_no_op is not null and flow_name is not null)
        )
),

events_in_order as (
    select
        *,
        row_number() over (
            partition by pipeline_id, update_key, flow_key, event_hour order by event_at, seq_no, control_seq_no, event_id
        ) as event_number
    from flow_events
    -- Events after the clock stand for a key only when it has no others.
    qualify is_after_clock = bool_and(is_after_clock) over (partition by pipeline_id, update_key, flow_key, event_hour)
),

events_with_roles as (
    select
        *,
        -- A refresh that had nothing to do reports all the rows that its view holds.
        greatest(rows_output, rows_upserted, rows_deleted) > 0
        and max_by(is_no_op, case when is_no_op is not null then event_number end) over (
            partition by pipeline_id, update_key, flow_key, event_hour order by event_number rows unbounded preceding
        ) is not true as is_change,
        is_stable and (has_counts or flow_status in ('COMPLETED', 'IDLE') or greatest(backlog_bytes, backlog_records) = 0) as is_progress,
        case when is_stable and flow_status = 'FAILED' then event_at end as failed_at,
        -- Time reports have neither a status nor counts, and go on after a flow has ended.
        is_stable and (coalesce(flow_status, snapshot_status) not in ('QUEUED', 'EXCLUDED', 'SKIPPED') or has_counts) as is_report,
        case when event_type = 'flow_definition' then event_number end as definition_number,
        case when is_stable and flow_status is not null then event_number end as status_number,
        case
            when is_stable and flow_status in ('COMPLETED', 'FAILED', 'SKIPPED', 'STOPPED', 'CANCELLED') then event_number
        end as ending_number,
        case when is_stable and snapshot_status is not null then event_number end as snapshot_number,
        case
            when coalesce(backlog_bytes, backlog_records, backlog_files, backlog_seconds) is not null then event_number
        end as backlog_number,
        case when coalesce(latency_seconds, batch_seconds) is not null then event_number end as latency_number,
        case
            when coalesce(backlog_seconds, latency_seconds) is not null
                then {{ lakeflow_monitor.struct_of({'event_at': 'event_at', 'lag_seconds': 'greatest(backlog_seconds, latency_seconds)'}) }}
        end as lag_reading,
        case
            when is_stable and error_message is not null
                then {{ lakeflow_monitor.struct_of(['event_at', 'error_class', 'error_message', 'root_cause_class', 'root_cause']) }}
        end as logged_exception
    from events_in_order
),

events_with_heartbeats as (
    select
        *,
        case
            when is_report and snapshot_status is null and (level = 'METRICS' or (is_gateway and has_counts)) then event_at
        end as heartbeat_at
    from events_with_roles
)

select
    pipeline_id,
    update_key,
    flow_key,
    event_hour,
    is_after_clock,
    max(loaded_at) as loaded_at,
    max(event_at) as last_event_at,
    min(event_at) filter (where is_report) as first_report_at,
    max(event_at) filter (where is_report) as last_report_at,
    min(event_at) filter (where is_change) as first_change_at,
    max(event_at) filter (where is_change) as last_change_at,
    max(event_at) filter (where is_progress and failed_at is null) as last_progress_at,
    bool_and(is_no_op) as is_no_op,
    bool_or(
        {{ lakeflow_monitor.any_item('techniques', "item.is_chosen = 'true' and item.maintenance_type like '%COMPLETE_RECOMPUTE'") }}
    ) as is_recomputed,
    {{ lakeflow_monitor.distinct_values('heartbeat_at') }} as heartbeats,
    min(heartbeat_at) as first_heartbeat_at,
    max(heartbeat_at) as last_heartbeat_at,

    max(origin_table) as origin_table,
    coalesce(bool_or(dataset_type = 'VIEW' or flow_type = 'VIEW'), false) as is_view,
    bool_or(is_snapshot) as is_snapshot,
    bool_or(has_counts and flow_status is distinct from 'COMPLETED') as has_running_counts,
    min_by(flow_id, event_number) filter (where flow_id is not null) as first_flow_id,
    max_by(flow_id, event_number) filter (where flow_id is not null) as last_flow_id,
    {{ lakeflow_monitor.max_by('event_at', 'definition_number') }} as defined_at,
    {{ lakeflow_monitor.max_by('output_dataset', 'definition_number') }} as output_dataset,
    {{ lakeflow_monitor.max_by('flow_type', 'definition_number') }} as flow_type,
    {{ lakeflow_monitor.max_by('input_datasets', 'definition_number') }} as input_datasets,

    {{ lakeflow_monitor.max_by('event_at', 'status_number') }} as latest_status_at,
    {{ lakeflow_monitor.max_by('flow_status', 'status_number') }} as latest_status,
    {{ lakeflow_monitor.max_by('event_at', 'ending_number') }} as ending_status_at,
    {{ lakeflow_monitor.max_by('flow_status', 'ending_number') }} as ending_status,
    {{ lakeflow_monitor.max_by('event_at', 'snapshot_number') }} as snapshot_status_at,
    {{ lakeflow_monitor.max_by('snapshot_status', 'snapshot_number') }} as snapshot_status,
    min_by(logged_exception, event_number) filter (where logged_exception is not null) as first_exception,
    max_by(logged_exception, event_number) filter (where logged_exception is not null) as last_exception,
    {{ lakeflow_monitor.distinct_values('failed_at') }} as failure_times,
    max_by(message, event_number) filter (where failed_at is not null and message is not null) as failure_message,

    -- Counts are deltas, and are summed.
    count(coalesce(rows_output, rows_upserted, rows_deleted, rows_dropped, bytes_output)) as report_count,
    {{ lakeflow_monitor.total('rows_output') }} as rows_output,
    {{ lakeflow_monitor.total('rows_upserted') }} as rows_upserted,
    {{ lakeflow_monitor.total('rows_deleted') }} as rows_deleted,
    {{ lakeflow_monitor.total('rows_dropped') }} as rows_dropped,
    {{ lakeflow_monitor.total('bytes_output') }} as bytes_output,
    {{ lakeflow_monitor.total('executor_ms') }} as executor_ms,

    -- Of a gauge, the latest reading is taken.
    {{ lakeflow_monitor.max_by('event_at', 'backlog_number') }} as backlog_at,
    {{ lakeflow_monitor.max_by('backlog_bytes', 'backlog_number') }} as backlog_bytes,
    {{ lakeflow_monitor.max_by('backlog_records', 'backlog_number') }} as backlog_records,
    {{ lakeflow_monitor.max_by('backlog_files', 'backlog_number') }} as backlog_files,
    {{ lakeflow_monitor.max_by('backlog_seconds', 'backlog_number') }} as backlog_seconds,
    {{ lakeflow_monitor.max_by('event_at', 'latency_number') }} as latency_at,
    max_by(latency_seconds, event_number) filter (where latency_seconds is not null) as latency_seconds,
    {{ lakeflow_monitor.max_by('batch_seconds', 'latency_number') }} as batch_seconds,
    max(backlog_seconds) as peak_backlog_seconds,
    max(latency_seconds) as peak_latency_seconds,
    {{ lakeflow_monitor.distinct_values('lag_reading') }} as lag_readings,
    max(source_changed_at) as source_changed_at
from events_with_heartbeats
group by pipeline_id, update_key, flow_key, event_hour, is_after_clock
