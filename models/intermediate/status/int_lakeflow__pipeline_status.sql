-- One row per pipeline: its latest update and record, and whether it is failing, down or stuck by the clock.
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
        pipelines.*,
        latest.update_id,
        latest.run_status,
        latest.trigger_cause,
        latest.started_at,
        latest.running_at,
        latest.ended_at,
        latest.last_change_at,
        latest.cancellation_cause,
        record.last_outcome,
        record.last_success_at,
        record.last_success_started_at,
        record.updates_completed,
        record.updates_failed,
        record.median_duration_seconds,
        record.p95_duration_seconds,
        record.like_median_seconds,
        record.like_p95_seconds,
        record.slowest_p95_seconds,
        record.cancellations,
        record.first_canceled_at,
        record.last_cancellation_cause,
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
        end as stuck_at,
        {{ lakeflow_monitor.seconds_between('coalesce(ended_at, greatest(last_report_at, started_at))', 'observed_until') }}
            as silent_seconds,
        {{ lakeflow_monitor.seconds_between('started_at', 'observed_until') }} as run_seconds
    from pipelines_with_grace
),

pipelines_with_faults as (
    select
        *,
        coalesce(is_watched and (down_at < observed_until or (down_at is not null and not is_live)), false) as is_down,
        coalesce(is_watched and stuck_at < observed_until, false) as is_stuck,
        coalesce(is_watched and cancellations >= {{ lakeflow_monitor.threshold('canceled_updates') }}, false) as keeps_being_canceled
    from pipelines_with_deadlines
)

select
    *,
    case
        when is_down and run_status = 'CANCELED' and stop_requested_at >= started_at
            then
                'It was stopped by ' || coalesce(stopped_by, 'a person') || ' at ' || {{ lakeflow_monitor.time_text('stop_requested_at') }}
                || ', and no update has followed.'
        when is_down and not is_live
            then
                'It is continuous, and no update has followed the one that is ' || run_status
                || coalesce(' (' || cancellation_cause || ')', '') || ' since ' || {{ lakeflow_monitor.time_text('ended_at') }} || '.'
        when is_down
            then
                'No heartbeat for ' || {{ lakeflow_monitor.duration_text('silent_seconds') }}
                || '; one is due every ' || cast(heartbeat_seconds as string) || ' s.'
    end as down_reason,
    case
        when is_stuck
            then
                'The update is still ' || coalesce(run_status, 'open') || ' after ' || {{ lakeflow_monitor.duration_text('run_seconds') }}
                || coalesce('; it usually takes ' || {{ lakeflow_monitor.duration_text('like_median_seconds') }}, '') || '.'
    end as stuck_reason,
    case
        when keeps_being_canceled
            then
                cast(cancellations as string) || ' updates were canceled since its last success'
                || coalesce(' (' || last_cancellation_cause || ')', '') || '. Check the timeout of its job.'
    end as canceled_reason
from pipelines_with_faults
