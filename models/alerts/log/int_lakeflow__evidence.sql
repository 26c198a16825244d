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
    record.last_success_at,
    case when pipelines.is_continuous then statuses.is_starting else record.last_outcome = 'CANCELED' end as has_yet_to_run,
    case when pipelines.last_event_at is not null then least(pipelines.last_event_at, pipelines.observed_until) end as events_until,
    -- A gateway that has restarted gets time to report, in which no rule judges it.
    case when statuses.promises_heartbeats and statuses.is_live then statuses.started_at end as reports_due_from,
    statuses.last_report_at,
    broken.pipeline_id is not null as is_broken,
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
    }) }}, pipelines.pause_text)) as settings_digest
from {{ ref('int_lakeflow__pipelines') }} as pipelines
inner join {{ ref('int_lakeflow__pipeline_status') }} as statuses on pipelines.pipeline_id = statuses.pipeline_id
left join {{ ref('int_lakeflow__track_records') }} as record on pipelines.pipeline_id = record.pipeline_id
left join {{ ref('int_lakeflow__broken_pipelines') }} as broken on pipelines.pipeline_id = broken.pipeline_id
left join table_settings on pipelines.pipeline_id = table_settings.pipeline_id
