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
        max(last_report_at) as last_report_at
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
        latest.cancellation_cause,
        record.like_p95_seconds,
        case when pipelines.stop_requested_at >= latest.started_at then pipelines.stop_requested_at end as stop_requested_at,
        pipelines.stopped_by,
        reports.last_report_at,
        coalesce(
            pipelines.declared_heartbeat_seconds, pipelines.configured_heartbeat_seconds, observed_heartbeats.heartbeat_seconds, 300
        ) as heartbeat_seconds,
        coalesce(open_incidents.attempts, 0) as consecutive_failures,
        coalesce(record.last_success_at > open_incidents.last_failed_at, false) as has_completed_since_failure,
        case when latest.is_attended then 'ticket' else 'page' end as fault_severity,
        case when record.is_only_in_development and pipelines.tier is null then 'ticket' else 'page' end as promise_severity,
        coalesce(latest.is_development, false) as is_development,
        latest.update_id is not null and latest.outcome is null as is_live,
        latest.outcome is null and coalesce(latest.trigger_cause, '') in ('RETRY_ON_FAILURE', 'SCHEMA_CHANGE') as is_retrying,
        latest.outcome is null and latest.run_status is not null and latest.running_at is null as is_starting,
        pipelines.is_gateway and pipelines.has_progress_events as promises_heartbeats,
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
            when not is_live then null
            when is_continuous then case when is_starting then cast({{ startup_seconds }} as double) end
            when like_p95_seconds is not null
                then greatest(
                    like_p95_seconds * {{ lakeflow_monitor.threshold('stuck_factor') }},
                    {{ lakeflow_monitor.threshold('stuck_floor_minutes') }} * 60
                )
            -- Without its configuration, a long update may well be a continuous one.
            when not is_continuous then {{ lakeflow_monitor.threshold('stuck_default_minutes') }} * 60
        end as run_limit_seconds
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
            when is_continuous and not is_live then ended_at
            when is_live and promises_heartbeats
                then greatest({{ lakeflow_monitor.add_seconds('last_report_at', 'silence_limit_seconds') }}, grace_until)
        end as down_at,
        case
            when {{ lakeflow_monitor.add_seconds('started_at', 'run_limit_seconds') }} is not null
                then greatest(
                    {{ lakeflow_monitor.add_seconds('started_at', 'run_limit_seconds') }},
                    {{ lakeflow_monitor.add_seconds('last_change_at', lakeflow_monitor.setting('moving_minutes') * 60) }}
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
    fault_severity,
    promise_severity,
    consecutive_failures,
    has_completed_since_failure,
    promises_heartbeats,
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
    case
        when is_live or is_continuous is not true then null
        when run_status = 'CANCELED' and stop_requested_at is not null
            then
                'It was stopped by ' || coalesce(stopped_by, 'a person') || ' at ' || {{ lakeflow_monitor.time_text('stop_requested_at') }}
                || ', and no update has followed.'
        else
            'It is continuous, and no update has followed the one that is ' || run_status
            || coalesce(' (' || cancellation_cause || ')', '') || ' since ' || {{ lakeflow_monitor.time_text('ended_at') }} || '.'
    end as stop_reason
from pipelines_with_deadlines
