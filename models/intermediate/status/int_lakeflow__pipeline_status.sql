-- One row per pipeline: its latest update, and whether it is failing, down or stuck by the clock.
{{ config(materialized='table') }}
{% set startup_seconds = lakeflow_monitor.setting('startup_minutes') * 60 %}

with observed_heartbeats as (
    select
        pipeline_id,
        cast(floor(least(greatest(median(gap_seconds), 30), 3600) + 5e-1) as bigint) as heartbeat_seconds
    from {{ ref('int_lakeflow__flow_heartbeats') }}
    where is_recent
    group by pipeline_id
),

reports as (
    select
        pipeline_id,
        max(last_report_at) as last_report_at,
        -- A flow that fails and is tried again reports too, and gets nowhere.
        max(last_report_at) filter (where is_in_live_update and error_message is null) as progress_reported_at
    from {{ ref('int_lakeflow__flows') }}
    group by pipeline_id
),

open_incidents as (
    select
        pipeline_id,
        count(*) as attempts,
        max(failed_at) as last_failed_at
    from {{ ref('int_lakeflow__recoveries') }}
    group by pipeline_id, incident_number
    having count(mended_at) < count(*)
),

pipelines as (
    select
        pipelines.pipeline_id,
        pipelines.observed_until,
        pipelines.is_gateway,
        pipelines.is_continuous,
        latest.update_id,
        latest.run_status,
        latest.started_at,
        latest.running_at,
        latest.ended_at,
        latest.last_change_at,
        greatest(latest.last_change_at, reports.progress_reported_at) as last_work_at,
        -- The CLI starts an update by the API, and no scheduler asks for a full refresh that way.
        latest.is_attended or (latest.started_by = 'API_CALL' and (latest.is_full_refresh or latest.has_full_refresh_selection))
            as is_by_a_person,
        latest.is_full_refresh,
        coalesce(latest.is_full_refresh or latest.has_full_refresh_selection, false) as clears_tables,
        latest.cancellation_cause,
        record.like_p95_seconds,
        record.like_longest_seconds + {{ lakeflow_monitor.threshold('grace_margin_minutes') }} * 60 as known_run_seconds,
        pipelines.paused_since is not null as is_paused,
        pipelines.pause_text,
        coalesce(latest.run_status = 'CANCELED' and pipelines.stop_requested_at >= latest.started_at, false) as is_stopped_by_hand,
        pipelines.stop_requested_at,
        pipelines.stopped_by,
        reports.last_report_at,
        coalesce(
            pipelines.declared_heartbeat_seconds, pipelines.configured_heartbeat_seconds, observed_heartbeats.heartbeat_seconds, 300
        ) as heartbeat_seconds,
        coalesce(open_incidents.attempts, 0) as consecutive_failures,
        coalesce(record.last_success_at > open_incidents.last_failed_at, false) as has_completed_since_failure,
        case when latest.is_attended then 'ticket' else 'page' end as fault_severity,
        pipelines.paused_since is not null and not pipelines.is_top_tier as is_excused_by_pause,
        case when record.is_only_in_development and pipelines.tier is null then 'ticket' else 'page' end as promise_severity,
        coalesce(latest.is_development, false) as is_development,
        latest.update_id is not null and latest.outcome is null as is_live,
        latest.outcome is null and coalesce(latest.trigger_cause, '') in ('RETRY_ON_FAILURE', 'SCHEMA_CHANGE') as is_retrying,
        latest.outcome is null and latest.run_status is not null and latest.running_at is null as is_starting,
        pipelines.carries_states,
        pipelines.is_gateway and pipelines.has_progress_events and pipelines.carries_states and pipelines.carries_heartbeats
            as promises_heartbeats,
        case
            when not pipelines.carries_states
                then 'Its events have no details, so only a failure can be seen. Read its event log, or the REST API without the SDK.'
            when pipelines.is_gateway and pipelines.has_progress_events and not pipelines.carries_heartbeats
                then 'Its source has no METRICS events, so no heartbeat can be seen. Read its event log, and not the REST API.'
        end as missing_signal,
        pipelines.coverage = 'read' and not pipelines.is_retired as is_watched
    from {{ ref('int_lakeflow__pipelines') }} as pipelines
    left join {{ ref('int_lakeflow__updates') }} as latest on pipelines.pipeline_id = latest.pipeline_id and latest.is_latest
    left join {{ ref('int_lakeflow__track_records') }} as record on pipelines.pipeline_id = record.pipeline_id
    left join open_incidents on pipelines.pipeline_id = open_incidents.pipeline_id
    left join observed_heartbeats on pipelines.pipeline_id = observed_heartbeats.pipeline_id
    left join reports on pipelines.pipeline_id = reports.pipeline_id
),

pipelines_with_limits as (
    select
        *,
        heartbeat_seconds * {{ lakeflow_monitor.threshold('missed_heartbeats') }} as silence_limit_seconds,
        case
            when not is_live or not carries_states then null
            when is_continuous then case when is_starting then cast({{ startup_seconds }} as double) end
            when like_p95_seconds is not null
                then greatest(
                    like_p95_seconds * {{ lakeflow_monitor.threshold('stuck_factor') }},
                    {{ lakeflow_monitor.threshold('stuck_floor_minutes') }} * 60,
                    known_run_seconds
                )
            -- Without its configuration, a long update may well be a continuous one.
            when not is_continuous then greatest({{ lakeflow_monitor.threshold('stuck_default_minutes') }} * 60, known_run_seconds)
        end as run_limit_seconds,
        coalesce(
            is_live and is_continuous is not true
            and {{ lakeflow_monitor.seconds_between('last_work_at', 'observed_until') }}
            <= {{ lakeflow_monitor.threshold('moving_minutes') }} * 60,
            false
        ) as is_working
    from pipelines
),

pipelines_with_grace as (
    select
        *,
        greatest(
            {{ lakeflow_monitor.add_seconds('coalesce(running_at, started_at)', 'silence_limit_seconds') }},
            case when is_starting then {{ lakeflow_monitor.add_seconds('started_at', startup_seconds) }} end
        ) as grace_until
    from pipelines_with_limits
),

pipelines_with_deadlines as (
    select
        *,
        case
            when not carries_states then null
            when is_continuous and not is_live then ended_at
            when is_live and promises_heartbeats
                then greatest({{ lakeflow_monitor.add_seconds('last_report_at', 'silence_limit_seconds') }}, grace_until)
        end as down_at,
        case
            when {{ lakeflow_monitor.add_seconds('started_at', 'run_limit_seconds') }} is not null
                then greatest(
                    {{ lakeflow_monitor.add_seconds('started_at', 'run_limit_seconds') }},
                    {{ lakeflow_monitor.add_seconds('last_work_at', lakeflow_monitor.setting('moving_minutes') * 60) }}
                )
        end as stuck_at
    from pipelines_with_grace
)

select
    pipeline_id,
    observed_until,
    is_watched,
    is_gateway,
    is_continuous,
    is_development,
    update_id,
    run_status,
    cancellation_cause,
    started_at,
    is_live,
    is_starting,
    is_retrying,
    clears_tables,
    is_stopped_by_hand,
    is_paused,
    fault_severity,
    promise_severity,
    is_excused_by_pause,
    consecutive_failures,
    has_completed_since_failure,
    promises_heartbeats,
    missing_signal,
    heartbeat_seconds,
    silence_limit_seconds,
    grace_until,
    last_report_at,
    {{ lakeflow_monitor.seconds_between('coalesce(ended_at, greatest(last_report_at, started_at))', 'observed_until') }} as silent_seconds,
    down_at,
    coalesce(is_watched and (down_at < observed_until or (down_at is not null and not is_live)), false) as is_down,
    run_limit_seconds,
    stuck_at,
    coalesce(is_watched and stuck_at < observed_until, false) as is_stuck,
    coalesce(is_live and {{ lakeflow_monitor.seconds_between('started_at', 'observed_until') }} <= known_run_seconds, false)
        as has_known_length,
    is_working,
    coalesce(is_working and is_by_a_person, false) as is_persons_work,
    case
        when is_working
            then
                case when is_full_refresh then 'A full refresh' else 'An update' end
                || case when is_by_a_person then ' that a person started' else '' end
                || ' has been under way since ' || {{ lakeflow_monitor.time_text('started_at') }}
                || case when last_change_at is null then ', and is reporting progress.' else ', and has moved rows.' end
    end as work_text,
    case
        when is_live or is_continuous is not true then null
        when is_stopped_by_hand
            then
                'It was stopped by ' || coalesce(stopped_by, 'a person') || ' at ' || {{ lakeflow_monitor.time_text('stop_requested_at') }}
                || ', and no update has followed.'
        else
            'It is continuous, and no update has followed the one that is ' || run_status
            || coalesce(' (' || cancellation_cause || ')', '') || ' since ' || {{ lakeflow_monitor.time_text('ended_at') }} || '.'
    end || coalesce(' ' || pause_text, '') as stop_reason
from pipelines_with_deadlines
