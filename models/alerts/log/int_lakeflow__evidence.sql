-- One row per pipeline: what can show that one of its alerts is over, or that it only cannot be seen.
{{ config(materialized='ephemeral') }}

with table_settings as (
    select
        pipeline_id,
        {{ lakeflow_monitor.join_distinct(lakeflow_monitor.json_of({
            'schedule': 'schedule', 'timezone': 'timezone', 'grace': 'grace_seconds', 'every': 'expected_interval_seconds',
            'dropped': 'max_dropped_share', 'lag': 'max_lag_seconds', 'sensitivity': 'anomaly_sensitivity',
        })) }} as settings
    from {{ ref('int_lakeflow__table_settings') }}
    group by pipeline_id
)

select
    pipelines.pipeline_id,
    pipelines.coverage,
    pipelines.is_retired,
    pipelines.is_loading_history,
    pipelines.last_success_at,
    case when pipelines.is_continuous then pipelines.is_starting else pipelines.last_outcome = 'CANCELED' end as has_yet_to_run,
    case when pipelines.last_event_at is not null then least(pipelines.last_event_at, pipelines.observed_until) end as events_until,
    -- A gateway that has restarted gets time to report, in which no rule judges it.
    case when pipelines.promises_heartbeats and pipelines.is_live then pipelines.started_at end as reports_due_from,
    pipelines.last_report_at,
    pipelines.consecutive_failures > 0 or pipelines.is_down or pipelines.is_stuck or promises.is_overdue is true as is_broken,
    md5(concat_ws('|', '{{ lakeflow_monitor.thresholds_digest() }}', table_settings.settings, {{ lakeflow_monitor.json_of({
        'schedule': 'coalesce(pipelines.schedule, pipelines.job_schedule)',
        'timezone': 'coalesce(pipelines.job_timezone, pipelines.timezone)',
        'grace': 'pipelines.grace_seconds',
        'every': 'coalesce(pipelines.expected_interval_seconds, pipelines.job_interval_seconds)',
        'continuous': 'pipelines.is_continuous',
        'heartbeat': 'coalesce(pipelines.declared_heartbeat_seconds, pipelines.configured_heartbeat_seconds)',
        'progress': 'pipelines.has_progress_events',
        'gateway': 'pipelines.paired_gateway',
        'dropped': 'pipelines.max_dropped_share',
        'lag': 'pipelines.max_lag_seconds',
        'sensitivity': 'pipelines.anomaly_sensitivity',
    }) }})) as settings_digest
from {{ ref('int_lakeflow__pipeline_status') }} as pipelines
left join {{ ref('int_lakeflow__promise_status') }} as promises
    on pipelines.pipeline_id = promises.pipeline_id and promises.table_name is null
left join table_settings on pipelines.pipeline_id = table_settings.pipeline_id
