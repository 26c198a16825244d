-- One row per pipeline, update and hour: what the log said. Events without an update have the key ''.
{{ config(unique_key=['pipeline_id', 'update_key', 'event_hour']) }}

with events as (
    select
        *,
        event_at > {{ lakeflow_monitor.build_clock() }} as is_after_clock
    from {{ ref('stg_lakeflow__events') }}
    where {{ lakeflow_monitor.is_touched(['pipeline_id', 'event_hour']) }}
),

events_in_order as (
    select
        *,
        row_number() over (
            partition by pipeline_id, update_key, event_hour order by event_at, seq_no, control_seq_no, event_id
        ) as event_number
    from events
    -- Events after the clock stand for a key only when it has no others.
    qualify is_after_clock = bool_and(is_after_clock) over (partition by pipeline_id, update_key, event_hour)
),

events_with_roles as (
    select
        *,
        case when is_stable and event_type = 'create_update' then event_number end as creation_number,
        case when is_stable and update_state in ('COMPLETED', 'FAILED', 'CANCELED') then event_number end as ending_number,
        case when is_stable and upper(user_action) in ('STOP', 'CANCEL') then event_number end as stop_number,
        case when is_stable then update_state end as stable_state,
        case when is_stable and flow_status = 'EXCLUDED' then flow_name end as excluded_flow,
        case when user_action = 'EDIT' then {{ lakeflow_monitor.struct_of(['event_at', 'user_name']) }} end as edit,
        case when definition_key is not null then {{ lakeflow_monitor.struct_of(['event_at', 'definition_key']) }} end as sighting,
        case
            when is_stable and error_message is not null
                then {{ lakeflow_monitor.struct_of(['error_class', 'error_message', 'root_cause_class', 'root_cause']) }}
        end as logged_exception
    from events_in_order
)

select
    pipeline_id,
    update_key,
    event_hour,
    is_after_clock,
    max(loaded_at) as loaded_at,
    min(event_at) as first_event_at,
    max(event_at) as last_event_at,

    count(*) as event_count,
    count(*) filter (where level = 'METRICS') as metrics_count,
    count(*) filter (where level = 'WARN') as warning_count,
    count(*) filter (where level = 'ERROR') as error_count,
    count(*) filter (where level = 'ERROR' and is_stable) as stable_error_count,

    max(event_at) filter (where has_details) as last_detailed_at,
    max(event_at) filter (where not has_details and event_type in ('create_update', 'update_progress')) as last_bare_state_at,
    -- Every row of a log's table has the data plane's number.
    bool_or(seq_no < 0 and control_seq_no >= 0) as is_from_api,

    bool_or(is_gateway) as is_gateway,
    bool_or(is_ingestion) as is_ingestion,
    bool_or(is_test_only) as is_test_only,
    min(workspace_id) as workspace_id,
    min(request_id) as request_id,
    max(event_at) filter (where pipeline_name is not null) as named_at,
    max_by(pipeline_name, event_number) filter (where pipeline_name is not null) as pipeline_name,
    max_by(dbr_version, event_number) filter (where dbr_version is not null) as dbr_version,

    {{ lakeflow_monitor.min_by('event_at', 'creation_number') }} as created_at,
    {{ lakeflow_monitor.min_by('trigger_cause', 'creation_number') }} as trigger_cause,
    {{ lakeflow_monitor.min_by('is_full_refresh', 'creation_number') }} as is_full_refresh,
    {{ lakeflow_monitor.min_by('has_full_refresh_selection', 'creation_number') }} as has_full_refresh_selection,
    {{ lakeflow_monitor.min_by('selected_tables', 'creation_number') }} as selected_tables,
    {{ lakeflow_monitor.min_by('is_validate_only', 'creation_number') }} as is_validate_only,
    {{ lakeflow_monitor.min_by('is_explore_only', 'creation_number') }} as is_explore_only,
    {{ lakeflow_monitor.min_by('is_rewind', 'creation_number') }} as is_rewind,
    {{ lakeflow_monitor.min_by('maintenance_id', 'creation_number') }} as maintenance_id,
    {{ lakeflow_monitor.min_by('has_config', 'creation_number') }} as has_config,
    {{ lakeflow_monitor.min_by('is_continuous', 'creation_number') }} as is_continuous,
    {{ lakeflow_monitor.min_by('is_development', 'creation_number') }} as is_development,
    {{ lakeflow_monitor.min_by('is_serverless', 'creation_number') }} as is_serverless,
    {{ lakeflow_monitor.min_by('default_catalog', 'creation_number') }} as default_catalog,
    {{ lakeflow_monitor.min_by('default_schema', 'creation_number') }} as default_schema,
    {{ lakeflow_monitor.min_by('gateway_id', 'creation_number') }} as gateway_id,
    {{ lakeflow_monitor.min_by('has_progress_events', 'creation_number') }} as has_progress_events,
    {{ lakeflow_monitor.min_by('configured_heartbeat_seconds', 'creation_number') }} as configured_heartbeat_seconds,

    max_by(stable_state, event_number) filter (where stable_state is not null) as latest_state,
    min(event_at) filter (where stable_state not in ('COMPLETED', 'FAILED', 'CANCELED')) as first_state_at,
    min(event_at) filter (where stable_state in ('INITIALIZING', 'RESETTING', 'SETTING_UP_TABLES', 'RUNNING')) as setup_at,
    min(event_at) filter (where stable_state = 'RUNNING') as running_at,
    min(event_at) filter (
        where is_stable and (
            coalesce(flow_status, snapshot_status) != 'QUEUED' or coalesce(rows_output, rows_upserted, rows_deleted) is not null
        )
    ) as first_progress_at,
    {{ lakeflow_monitor.max_by('event_at', 'ending_number') }} as ended_at,
    {{ lakeflow_monitor.max_by('update_state', 'ending_number') }} as outcome,
    {{ lakeflow_monitor.max_by('message', 'ending_number') }} as ending_message,
    max_by(cancellation_cause, event_number) filter (where is_stable and cancellation_cause is not null) as cancellation_cause,
    {{ lakeflow_monitor.max_by('event_at', 'stop_number') }} as stop_requested_at,
    {{ lakeflow_monitor.max_by('user_name', 'stop_number') }} as stopped_by,
    max(event_at) filter (where greatest(rows_output, rows_upserted, rows_deleted, rows_dropped) > 0) as last_change_at,

    {{ lakeflow_monitor.distinct_values('edit') }} as edits,
    {{ lakeflow_monitor.distinct_values('sighting') }} as definitions,
    left(md5({{ lakeflow_monitor.join_distinct('definition_key') }}), 12) as definitions_digest,

    -- These three tell one partial refresh from another, where the log gives no selection.
    count(excluded_flow) as excluded_count,
    min(excluded_flow) as first_excluded_flow,
    max(excluded_flow) as last_excluded_flow,

    min_by(logged_exception, event_number) filter (
        where logged_exception is not null and level = 'ERROR' and flow_name is null
    ) as first_own_exception,
    max_by(logged_exception, event_number) filter (where logged_exception is not null) as last_exception,
    max_by(message, event_number) filter (
        where is_stable and level = 'ERROR' and update_state is null and message is not null
    ) as last_error_message
from events_with_roles
group by pipeline_id, update_key, event_hour, is_after_clock
