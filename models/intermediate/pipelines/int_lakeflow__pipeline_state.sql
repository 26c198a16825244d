-- One row per pipeline: its latest update and record, and the time at which each kind of silence becomes a fault.
{{ config(materialized='table') }}
{% set startup_seconds = lakeflow_monitor.setting('startup_minutes') * 60 %}

with observed as (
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

joined as (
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
        record.error_message,
        record.updates_completed,
        record.updates_failed,
        record.median_duration_seconds,
        record.p95_duration_seconds,
        record.inferred_interval_seconds,
        record.longest_gap_seconds,
        reports.last_report_at,
        case when pipelines.is_gateway then observed.heartbeat_seconds end as observed_heartbeat_seconds,
        coalesce(record.consecutive_failures, 0) as consecutive_failures,
        coalesce(latest.is_development, false) as is_development,
        latest.update_id is not null and latest.outcome is null as is_live,
        latest.outcome is null and latest.run_status is not null and latest.running_at is null as is_starting,
        pipelines.is_gateway and pipelines.has_progress_events as promises_heartbeats,
        pipelines.coverage = 'read' and not pipelines.is_retired as is_watched
    from {{ ref('int_lakeflow__pipelines') }} as pipelines
    left join {{ ref('int_lakeflow__updates') }} as latest on pipelines.pipeline_id = latest.pipeline_id and latest.is_latest
    left join {{ ref('int_lakeflow__track_records') }} as record on pipelines.pipeline_id = record.pipeline_id
    left join observed on pipelines.pipeline_id = observed.pipeline_id
    left join reports on pipelines.pipeline_id = reports.pipeline_id
),

paced as (
    select
        *,
        coalesce(declared_heartbeat_seconds, configured_heartbeat_seconds, observed_heartbeat_seconds, 300)
            as heartbeat_seconds
    from joined
),

limited as (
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
    from paced
),

graced as (
    select
        *,
        greatest(
            {{ lakeflow_monitor.add_seconds('coalesce(running_at, started_at)', 'silence_limit_seconds') }},
            case when is_starting then {{ lakeflow_monitor.add_seconds('started_at', startup_seconds) }} end
        ) as grace_until
    from limited
),

due as (
    select
        *,
        case
            when is_continuous and not is_live then ended_at
            when is_live and promises_heartbeats
                then greatest({{ lakeflow_monitor.add_seconds('last_report_at', 'silence_limit_seconds') }}, grace_until)
        end as down_at,
        {{ lakeflow_monitor.add_seconds('started_at', 'run_limit_seconds') }} as stuck_at,
        {{ lakeflow_monitor.add_seconds('coalesce(last_success_at, first_event_at)', 'success_limit_seconds') }} as overdue_at
    from graced
)

select
    *,
    coalesce(is_watched and (down_at < observed_until or (down_at is not null and not is_live)), false) as is_down,
    coalesce(is_watched and stuck_at < observed_until, false) as is_stuck,
    coalesce(
        is_watched and (overdue_at < observed_until or (first_event_at is null and success_limit_seconds is not null)),
        false
    ) as is_overdue
from due
