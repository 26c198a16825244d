-- One row per pipeline that has events or a source: what the inventory says of it, or else its log, before any setting.
-- Spark works a CTE out again at each use, so the hours are reduced to a row per pipeline in as few passes as will do.
{{ config(materialized='table') }}

with hours as (
    select
        hours.*,
        updates.is_dry_run,
        case when not updates.is_dry_run then hours.created_at end as real_start_at,
        case when not updates.is_dry_run then hours.ended_at end as real_end_at
    from {{ ref('int_lakeflow__update_hours') }} as hours
    left join {{ ref('int_lakeflow__update_facts') }} as updates
        on hours.pipeline_id = updates.pipeline_id and hours.update_key = updates.update_key
),

listed as (
    select * from {{ ref('stg_lakeflow__listed_pipelines') }}
),

logs as (
    select
        pipeline_id,
        min(first_event_at) filter (where not is_after_clock) as first_event_at,
        max(last_event_at) filter (where not is_after_clock) as last_seen_at,
        max(last_event_at) as last_event_at,
        min(workspace_id) as logged_workspace_id,
        coalesce(bool_or(is_gateway and not is_after_clock), false) as is_gateway,
        bool_or(is_ingestion) as is_ingestion,
        max(last_detailed_at) filter (where not is_after_clock) as last_detailed_at,
        max(last_bare_state_at) filter (where not is_after_clock) as last_bare_state_at,
        bool_or(metrics_count > 0) as has_metrics,
        bool_or(is_from_api) as is_from_api,
        min(real_start_at) filter (where not is_after_clock) as first_started_at,
        max(real_start_at) filter (where not is_after_clock) as last_started_at,
        max(real_end_at) filter (where not is_after_clock) as last_ended_at,
        max(real_end_at) filter (where not is_after_clock and outcome = 'COMPLETED') as last_completed_at,
        max(stop_requested_at) filter (where not is_after_clock) as stop_requested_at,
        {{ lakeflow_monitor.max_by('stopped_by', 'case when not is_after_clock then stop_requested_at end') }} as stopped_by,
        -- Structs are compared field by field, so the greatest is the newest, and its second field settles a tie.
        coalesce(
            max({{ lakeflow_monitor.struct_of(['named_at', 'pipeline_name']) }}) filter (where named_at is not null and not is_after_clock),
            min({{ lakeflow_monitor.struct_of(['named_at', 'pipeline_name']) }}) filter (where named_at is not null)
        ) as naming,
        max({{ lakeflow_monitor.struct_of(['real_start_at', 'update_key', 'is_development', 'is_continuous', 'default_catalog',
            'default_schema', 'gateway_id', 'has_progress_events', 'configured_heartbeat_seconds']) }})
        filter (where has_config and real_start_at is not null and not is_after_clock) as newest_config
    from hours
    group by pipeline_id
),

updates as (
    select
        pipeline_id,
        min(first_event_at) as started_at,
        max(ended_at) filter (where outcome = 'COMPLETED') as completed_at,
        coalesce(bool_or(is_continuous), false) as is_configured_continuous,
        {{ lakeflow_monitor.seconds_between('min(first_event_at)', 'max(last_change_at)') }} as moving_seconds
    from hours
    where update_key != '' and not is_after_clock and not is_dry_run
    group by pipeline_id, update_key
),

-- A continuous job does not show in the configuration. An update that goes on moving rows gives it away.
endless_runs as (
    select
        pipeline_id,
        coalesce(max(completed_at), min(started_at)) as endless_since
    from updates
    group by pipeline_id
    having
        max(started_at) filter (
            where not is_configured_continuous and moving_seconds >= {{ lakeflow_monitor.threshold('continuous_after_hours') }} * 3600
        ) >= coalesce(max(completed_at), min(started_at))
),

named_logs as (
    select
        logs.*,
        coalesce(listed.pipeline_name, logs.naming.pipeline_name) as pipeline_name,
        coalesce(listed.workspace_id, logs.logged_workspace_id) as workspace_id,
        coalesce(listed.is_development, logs.newest_config.is_development, false) as is_development,
        listed.deleted_at,
        -- An update that ended can go on logging for a while. An open one that logs is alive.
        case when logs.last_ended_at >= logs.last_started_at then logs.last_started_at else logs.last_seen_at end as last_active_at
    from logs
    left join listed on logs.pipeline_id = listed.pipeline_id
),

logs_with_successors as (
    select
        older.*,
        newer.pipeline_id as superseded_by
    from named_logs as older
    left join named_logs as newer
        on
            lower(older.pipeline_name) = lower(newer.pipeline_name) and older.workspace_id is not distinct from newer.workspace_id
            and older.first_event_at < newer.first_event_at
            and older.last_active_at < coalesce(newer.first_started_at, newer.first_event_at)
            -- Neither a developer's copy nor a deleted one may silence the real one.
            and (older.is_development or not newer.is_development) and newer.deleted_at is null
    qualify row_number() over (partition by older.pipeline_id order by newer.first_event_at desc, newer.pipeline_id asc) = 1
),

sources as (
    select * from {{ ref('int_lakeflow__pipeline_sources') }}
    qualify row_number() over (
        partition by pipeline_id
        order by
            case status when 'ok' then 1 when 'empty' then 1 when 'unreadable' then 2 else 3 end,
            -- The system table lags, so any other source that is up to date knows more.
            case
                when source_kind != 'system_table' then observed_until
                else {{ lakeflow_monitor.add_seconds('observed_until', lakeflow_monitor.setting('feed_lag_minutes') * -60) }}
            end desc nulls last,
            source_name asc
    ) = 1
)

select
    coalesce(logs.pipeline_id, sources.pipeline_id) as pipeline_id,
    coalesce(logs.pipeline_name, listed.pipeline_name) as pipeline_name,
    coalesce(logs.workspace_id, listed.workspace_id) as workspace_id,
    logs.first_event_at,
    logs.last_seen_at,
    logs.last_event_at,
    logs.last_completed_at,
    logs.is_gateway or listed.is_gateway as is_gateway,
    logs.is_ingestion,
    -- Of a log that has come by several ways, the newest events decide.
    logs.last_seen_at is null or coalesce(logs.last_detailed_at >= logs.last_bare_state_at, logs.last_detailed_at is not null)
        as carries_states,
    -- Heartbeats are METRICS events, which the REST API leaves out. Files may be its pages, unless they hold some.
    case
        when logs.has_metrics then true
        when logs.is_from_api then false
        when sources.source_kind = 'files' then coalesce(bool_or(logs.has_metrics) over (partition by sources.source_name), false)
        else true
    end as carries_heartbeats,
    listed.owner,
    listed.tier,
    listed.environment,
    listed.deleted_at,
    listed.is_development as is_listed_development,
    logs.is_development,
    listed.is_serverless,
    logs.stop_requested_at,
    logs.stopped_by,
    logs.superseded_by,
    endless_runs.endless_since,
    coalesce(listed.is_continuous, case when logs.newest_config is not null then coalesce(logs.newest_config.is_continuous, false) end)
        as is_configured_continuous,
    logs.newest_config.default_catalog,
    logs.newest_config.default_schema,
    logs.newest_config.gateway_id,
    coalesce(listed.has_progress_events, logs.newest_config.has_progress_events) as has_progress_events,
    -- A gateway accepts no other value.
    case
        when listed.heartbeat_seconds between 30 and 3600 then listed.heartbeat_seconds
        when logs.newest_config.configured_heartbeat_seconds between 30 and 3600 then logs.newest_config.configured_heartbeat_seconds
    end as configured_heartbeat_seconds,
    sources.source_name,
    sources.status as source_status,
    sources.reason as source_reason,
    sources.is_loading_history,
    sources.observed_until
from logs_with_successors as logs
left join endless_runs on logs.pipeline_id = endless_runs.pipeline_id
full join sources on logs.pipeline_id = sources.pipeline_id
left join listed on coalesce(logs.pipeline_id, sources.pipeline_id) = listed.pipeline_id
