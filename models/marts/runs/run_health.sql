-- One row per pipeline: is it well, and if not, why?
{{ config(grants=lakeflow_monitor.grants()) }}

select
    pipelines.pipeline_id,
    pipelines.pipeline_name,
    verdicts.health,
    verdicts.health_reason,
    statuses.run_status as current_state,
    statuses.update_id as latest_update_id,
    record.last_outcome,
    record.last_success_at,
    statuses.consecutive_failures,
    {{ lakeflow_monitor.share('record.updates_completed', 'record.updates_completed + record.updates_failed') }} as success_rate,
    record.median_duration_seconds,
    record.p95_duration_seconds,
    coalesce(pipelines.expected_interval_seconds, promises.expected_interval_seconds) as expected_interval_seconds,
    promises.inferred_interval_seconds,
    pipelines.is_gateway,
    pipelines.is_continuous,
    statuses.is_development,
    pipelines.is_retired,
    pipelines.owner,
    pipelines.tier,
    pipelines.source_name,
    pipelines.last_event_at,
    pipelines.observed_until,
    promises.schedule,
    deadlines.last_due_at,
    deadlines.next_due_at,
    pipelines.superseded_by,
    pipelines.is_dormant,
    pipelines.workspace_id,
    pipelines.job_id,
    pipelines.deleted_at,
    pipelines.environment
from {{ ref('int_lakeflow__pipelines') }} as pipelines
inner join {{ ref('int_lakeflow__pipeline_health') }} as verdicts on pipelines.pipeline_id = verdicts.pipeline_id
inner join {{ ref('int_lakeflow__pipeline_status') }} as statuses on pipelines.pipeline_id = statuses.pipeline_id
left join {{ ref('int_lakeflow__track_records') }} as record on pipelines.pipeline_id = record.pipeline_id
left join {{ ref('int_lakeflow__promises') }} as promises on pipelines.pipeline_id = promises.pipeline_id and promises.table_name is null
left join {{ ref('int_lakeflow__pipeline_deadlines') }} as deadlines on pipelines.pipeline_id = deadlines.pipeline_id
