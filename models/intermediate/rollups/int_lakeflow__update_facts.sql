-- One row per pipeline and update: its hours taken together.
{{ config(unique_key=['pipeline_id', 'update_key']) }}

with updates as (
    select
        pipeline_id,
        update_key,
        is_after_clock,
        max(loaded_at) as loaded_at,
        min(first_event_at) as first_event_at,
        max(last_event_at) as last_event_at,
        {{ lakeflow_monitor.total('event_count') }} as event_count,
        {{ lakeflow_monitor.total('error_count') }} as error_count,
        min(request_id) as request_id,
        max_by(dbr_version, event_hour) filter (where dbr_version is not null) as dbr_version,

        min(created_at) as created_at,
        {{ lakeflow_monitor.min_by('trigger_cause', 'created_at') }} as trigger_cause,
        {{ lakeflow_monitor.min_by('coalesce(is_full_refresh, false)', 'created_at') }} as is_full_refresh,
        coalesce({{ lakeflow_monitor.min_by('has_full_refresh_selection', 'created_at') }}, false) as has_full_refresh_selection,
        {{ lakeflow_monitor.min_by('selected_tables', 'created_at') }} as selected_tables,
        coalesce({{ lakeflow_monitor.min_by('is_validate_only', 'created_at') }}, false) as is_validate_only,
        coalesce({{ lakeflow_monitor.min_by('is_explore_only', 'created_at') }}, false) as is_explore_only,
        coalesce({{ lakeflow_monitor.min_by('is_rewind', 'created_at') }}, false) as is_rewind,
        update_key != '' and bool_or(is_test_only) as is_test_only,
        {{ lakeflow_monitor.min_by('maintenance_id', 'created_at') }} is not null as is_maintenance,
        {{ lakeflow_monitor.min_by('has_config', 'created_at') }} as has_config,
        {{ lakeflow_monitor.min_by('is_continuous', 'created_at') }} as is_configured_continuous,
        coalesce({{ lakeflow_monitor.min_by('is_development', 'created_at') }}, false) as is_development,
        {{ lakeflow_monitor.min_by('is_serverless', 'created_at') }} as is_serverless,
        {{ lakeflow_monitor.min_by('default_catalog', 'created_at') }} as default_catalog,
        {{ lakeflow_monitor.min_by('default_schema', 'created_at') }} as default_schema,

        max_by(latest_state, event_hour) filter (where latest_state is not null) as latest_state,
        min(first_state_at) as first_state_at,
        min(setup_at) as setup_at,
        min(running_at) as entered_running_at,
        min(first_progress_at) as first_progress_at,
        max(ended_at) as ended_at,
        {{ lakeflow_monitor.max_by('outcome', 'ended_at') }} as outcome,
        max_by(cancellation_cause, event_hour) filter (where cancellation_cause is not null) as cancellation_cause,
        max(last_change_at) as last_change_at,
        cast(sum(excluded_count) as string) || ' from ' || min(first_excluded_flow) || ' to ' || max(last_excluded_flow) as excluded_flows,

        coalesce(
            min_by(first_own_exception, event_hour) filter (where first_own_exception is not null),
            max_by(last_exception, event_hour) filter (where last_exception is not null)
        ) as logged_exception,
        coalesce(
            max_by(last_error_message, event_hour) filter (where last_error_message is not null),
            {{ lakeflow_monitor.max_by('ending_message', 'ended_at') }}
        ) as last_message
    from {{ ref('int_lakeflow__update_hours') }}
    where {{ lakeflow_monitor.is_touched(['pipeline_id', 'update_key']) }}
    group by pipeline_id, update_key, is_after_clock
)

select
    *,
    is_validate_only or is_explore_only or is_test_only or is_rewind as is_dry_run
from updates
-- Events after the clock stand for a key only when it has no others.
qualify is_after_clock = bool_and(is_after_clock) over (partition by pipeline_id, update_key)
