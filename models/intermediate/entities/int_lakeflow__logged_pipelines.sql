-- One row per pipeline that has events or a source: what the inventory says of it, or else its log, before any setting.
{{ config(materialized='table') }}

with hours as (
    select
        *,
        case when is_validate_only is not true and is_explore_only is not true then created_at end as real_start_at
    from {{ ref('int_lakeflow__update_hours') }}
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
        coalesce(max(named_at) filter (where not is_after_clock), min(named_at)) as named_at,
        max(real_start_at) filter (where has_config and not is_after_clock) as configured_at,
        min(real_start_at) filter (where not is_after_clock) as first_started_at,
        max(real_start_at) filter (where not is_after_clock) as last_started_at,
        max(ended_at) filter (where not is_after_clock) as last_ended_at,
        max(ended_at) filter (where not is_after_clock and outcome = 'COMPLETED') as last_completed_at,
        max(stop_requested_at) filter (where not is_after_clock) as stop_requested_at,
        {{ lakeflow_monitor.max_by('stopped_by', 'case when not is_after_clock then stop_requested_at end') }} as stopped_by
    from hours
    group by pipeline_id
),

names as (
    select
        hours.pipeline_id,
        max(hours.pipeline_name) as pipeline_name
    from hours
    inner join logs on hours.pipeline_id = logs.pipeline_id and hours.named_at = logs.named_at
    group by hours.pipeline_id
),

configurations as (
    select hours.*
    from hours
    inner join logs on hours.pipeline_id = logs.pipeline_id and hours.real_start_at = logs.configured_at
    where hours.has_config
    qualify row_number() over (partition by hours.pipeline_id order by hours.update_key desc) = 1
),

updates as (
    select
        pipeline_id,
        min(first_event_at) as started_at,
        max(ended_at) filter (where outcome = 'COMPLETED') as completed_at,
        coalesce(bool_or(is_continuous), false) as is_configured_continuous,
        {{ lakeflow_monitor.seconds_between('min(first_event_at)', 'max(last_change_at)') }} as moving_seconds
    from hours
    where update_key != '' and not is_after_clock and is_validate_only is not true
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
        coalesce(listed.pipeline_name, names.pipeline_name) as pipeline_name,
        coalesce(listed.workspace_id, logs.logged_workspace_id) as workspace_id,
        coalesce(listed.is_development, configurations.is_development, false) as is_development,
        listed.deleted_at,
        -- An update that ended can go on logging for a while. An open one that logs is alive.
        case when logs.last_ended_at >= logs.last_started_at then logs.last_started_at else logs.last_seen_at end as last_active_at
    from logs
    left join names on logs.pipeline_id = names.pipeline_id
    left join listed on logs.pipeline_id = listed.pipeline_id
    left join configurations on logs.pipeline_id = configurations.pipeline_id
),

successors as (
    select
        older.pipeline_id,
        newer.pipeline_id as superseded_by
    from named_logs as older
    inner join named_logs as newer
        on lower(older.pipeline_name) = lower(newer.pipeline_name) and older.workspace_id is not distinct from newer.workspace_id
    where
        newer.first_event_at > older.first_event_at
        and coalesce(newer.first_started_at, newer.first_event_at) > older.last_active_at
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
    listed.owner,
    listed.tier,
    listed.deleted_at,
    listed.is_development,
    listed.is_serverless,
    logs.stop_requested_at,
    logs.stopped_by,
    successors.superseded_by,
    endless_runs.endless_since,
    coalesce(listed.is_continuous, case when configurations.has_config then coalesce(configurations.is_continuous, false) end)
        as is_configured_continuous,
    configurations.default_catalog,
    configurations.default_schema,
    configurations.gateway_id,
    coalesce(listed.has_progress_events, configurations.has_progress_events) as has_progress_events,
    -- A gateway accepts no other value.
    case
        when listed.heartbeat_seconds between 30 and 3600 then listed.heartbeat_seconds
        when configurations.configured_heartbeat_seconds between 30 and 3600 then configurations.configured_heartbeat_seconds
    end as configured_heartbeat_seconds,
    sources.source_name,
    sources.status as source_status,
    sources.reason as source_reason,
    sources.is_loading_history,
    sources.observed_until
from named_logs as logs
left join configurations on logs.pipeline_id = configurations.pipeline_id
left join successors on logs.pipeline_id = successors.pipeline_id
left join endless_runs on logs.pipeline_id = endless_runs.pipeline_id
full join sources on logs.pipeline_id = sources.pipeline_id
left join listed on coalesce(logs.pipeline_id, sources.pipeline_id) = listed.pipeline_id
