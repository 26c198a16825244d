-- One row per pipeline: its latest update and record, and whether it is down, stuck or overdue by the clock.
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

pipelines as (
    select
        pipelines.*,
        latest.update_id,
        latest.run_status,
        latest.trigger_cause,
        latest.started_at,
        latest.running_at,
        latest.ended_at,
        latest.is_full_refresh,
        record.last_outcome,
        record.last_success_at,
        record.updates_completed,
        record.updates_failed,
        record.median_duration_seconds,
        record.p95_duration_seconds,
        record.inferred_interval_seconds,
        record.longest_gap_seconds,
        reports.last_report_at,
        coalesce(
            pipelines.declared_heartbeat_seconds, pipelines.configured_heartbeat_seconds, observed_heartbeats.heartbeat_seconds, 300
        ) as heartbeat_seconds,
        coalesce(record.consecutive_failures, 0) as consecutive_failures,
        coalesce(latest.is_development, false) as is_development,
        latest.update_id is not null and latest.outcome is null as is_live,
        latest.outcome is null and latest.run_status is not null and latest.running_at is null as is_starting,
        pipelines.is_gateway and pipelines.has_progress_events as promises_heartbeats,
        pipelines.coverage = 'read' and not pipelines.is_retired as is_watched
    from {{ ref('int_lakeflow__pipelines') }} as pipelines
    left join {{ ref('int_lakeflow__updates') }} as latest on pipelines.pipeline_id = latest.pipeline_id and latest.is_latest
    left join {{ ref('int_lakeflow__track_records') }} as record on pipelines.pipeline_id = record.pipeline_id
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
            when p95_duration_seconds is not null
                then greatest(
                    p95_duration_seconds * {{ lakeflow_monitor.threshold('stuck_factor') }},
                    {{ lakeflow_monitor.threshold('stuck_floor_minutes') }} * 60,
                    case when is_full_refresh then {{ lakeflow_monitor.threshold('stuck_default_minutes') }} * 60 end
                )
            -- Without its configuration, a long update may well be a continuous one.
            when not is_continuous then {{ lakeflow_monitor.threshold('stuck_default_minutes') }} * 60
        end as run_limit_seconds,
        case
            when is_continuous then null
            when expected_interval_seconds is not null then expected_interval_seconds * {{ lakeflow_monitor.threshold('overdue_factor') }}
            -- The longest gap so far allows for nights and weekends.
            else greatest(
                inferred_interval_seconds * {{ lakeflow_monitor.threshold('inferred_overdue_factor') }}, longest_gap_seconds * 1.25e0
            )
        end as success_limit_seconds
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
        {{ lakeflow_monitor.add_seconds('started_at', 'run_limit_seconds') }} as stuck_at,
        {{ lakeflow_monitor.add_seconds('coalesce(last_success_at, first_event_at)', 'success_limit_seconds') }} as overdue_at,
        {{ lakeflow_monitor.seconds_between('coalesce(ended_at, greatest(last_report_at, started_at))', 'observed_until') }}
            as silent_seconds,
        {{ lakeflow_monitor.seconds_between('started_at', 'observed_until') }} as run_seconds,
        {{ lakeflow_monitor.seconds_between('coalesce(last_success_at, first_event_at)', 'observed_until') }} as seconds_without_success
    from pipelines_with_grace
),

pipelines_with_faults as (
    select
        *,
        coalesce(is_watched and (down_at < observed_until or (down_at is not null and not is_live)), false) as is_down,
        coalesce(is_watched and stuck_at < observed_until, false) as is_stuck,
        coalesce(
            is_watched and (overdue_at < observed_until or (first_event_at is null and success_limit_seconds is not null)),
            false
        ) as is_overdue
    from pipelines_with_deadlines
)

select
    *,
    case when is_development then 'ticket' else 'page' end as fault_severity,
    case
        when is_down and not is_live then 'It is continuous, and no update has followed the one that is ' || run_status || '.'
        when is_down
            then
                'No heartbeat for ' || {{ lakeflow_monitor.duration_text('silent_seconds') }}
                || '; one is due every ' || cast(heartbeat_seconds as string) || ' s.'
    end as down_reason,
    case
        when is_stuck
            then
                'The update is still ' || coalesce(run_status, 'open') || ' after ' || {{ lakeflow_monitor.duration_text('run_seconds') }}
                || coalesce('; it usually takes ' || {{ lakeflow_monitor.duration_text('median_duration_seconds') }}, '') || '.'
    end as stuck_reason,
    case
        when is_overdue
            then
                case
                    when last_success_at is not null
                        then 'No success for ' || {{ lakeflow_monitor.duration_text('seconds_without_success') }}
                    when first_event_at is not null then 'It has never succeeded'
                    else 'It has logged no event at all'
                end
                || case when expected_interval_seconds is null then '; it usually succeeds every ' else '; one is expected every ' end
                || {{ lakeflow_monitor.duration_text('coalesce(expected_interval_seconds, inferred_interval_seconds)') }} || '.'
    end as overdue_reason
from pipelines_with_faults
