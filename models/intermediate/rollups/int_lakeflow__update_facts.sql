-- One row per pipeline and update: a rollup, see macros/modelling/increments.sql. Events without an update share the key ''.
{{ config(materialized='lakeflow_increment', meta={'key': ['pipeline_id', 'update_key']}) }}
{% set failure = ['error_message', 'error_class', 'root_cause', 'root_cause_class'] %}
{% set creation = ['trigger_cause', 'is_full_refresh', 'has_full_refresh_selection', 'is_validate_only',
    'is_explore_only', 'maintenance_id', 'has_config', 'is_continuous', 'is_development', 'is_serverless',
    'default_catalog', 'default_schema', 'gateway_id', 'has_progress_events', 'configured_heartbeat_seconds'] %}

with new_events as (
    select
        pipeline_id,
        coalesce(update_id, '') as update_key,
        loaded_at,
        event_at as first_event_at,
        event_at as last_event_at,
        cast(1 as bigint) as event_count,
        cast(case when level = 'ERROR' then 1 else 0 end as bigint) as error_count,
        is_gateway,
        request_id,
        {{ lakeflow_monitor.stamped(['pipeline_name']) }} as newest_name,
        {{ lakeflow_monitor.stamped(['dbr_version']) }} as runtime,
        {{ lakeflow_monitor.stamped(creation, "is_stable and event_type = 'create_update'") }} as creation,
        {{ lakeflow_monitor.stamped(['update_state'], 'is_stable and update_state is not null') }} as latest_state,
        {{ lakeflow_monitor.stamped(['update_state', 'message'], "is_stable and update_state in ('COMPLETED', 'FAILED', 'CANCELED')") }}
            as ending,
        case when is_stable and update_state not in ('COMPLETED', 'FAILED', 'CANCELED') then event_at end as first_state_at,
        case
            when is_stable and update_state in ('INITIALIZING', 'RESETTING', 'SETTING_UP_TABLES', 'RUNNING') then event_at
        end as setup_at,
        case when is_stable and update_state = 'RUNNING' then event_at end as running_at,
        case
            when is_stable and coalesce(flow_status, snapshot_status) != 'QUEUED' then event_at
            when is_stable and coalesce(rows_output, rows_upserted, rows_deleted) is not null then event_at
        end as first_progress_at,
        {{ lakeflow_monitor.stamped(failure, "is_stable and level = 'ERROR' and error_message is not null and flow_name is null") }}
            as first_exception,
        {{ lakeflow_monitor.stamped(failure, 'is_stable and error_message is not null') }} as last_exception,
        {{ lakeflow_monitor.stamped(['message'], "is_stable and level = 'ERROR' and update_state is null") }} as last_error
    from {{ ref('stg_lakeflow__events') }}
    where {{ lakeflow_monitor.is_newly_loaded() }}
),

parts as (
    {{ lakeflow_monitor.with_stored_rows('new_events') }}
)

select
    pipeline_id,
    update_key,
    max(loaded_at) as loaded_at,
    min(first_event_at) as first_event_at,
    max(last_event_at) as last_event_at,
    {{ lakeflow_monitor.total('event_count') }} as event_count,
    {{ lakeflow_monitor.total('error_count') }} as error_count,
    bool_or(is_gateway) as is_gateway,
    min(request_id) as request_id,
    max(newest_name) as newest_name,
    max(runtime) as runtime,
    min(creation) as creation,
    max(latest_state) as latest_state,
    max(ending) as ending,
    min(first_state_at) as first_state_at,
    min(setup_at) as setup_at,
    min(running_at) as running_at,
    min(first_progress_at) as first_progress_at,
    min(first_exception) as first_exception,
    max(last_exception) as last_exception,
    max(last_error) as last_error
from parts
group by pipeline_id, update_key
