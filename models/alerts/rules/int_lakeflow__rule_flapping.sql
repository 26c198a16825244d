-- One row per pipeline that is failing and recovering again and again.
select
    'flapping' as rule,
    case when spells.has_only_hiccups then 'ticket' else 'page' end as severity,
    true as may_alert,
    'pipeline' as impairs,
    0 as cause_rank,
    false as is_silence,
    coalesce(causes.category = 'missing input', false) as may_follow_upstream,
    spells.last_incident_id as failure_key,
    'degraded' as health,
    12 as health_rank,
    spells.reason as health_reason,
    coalesce(causes.first_step, 'Look in incidents for what the failed runs share, such as an hour of the day or another writer.')
    || {{ lakeflow_monitor.retention_warning('pipelines.is_gateway') }} as first_step,
    spells.pipeline_id,
    cast(null as string) as table_name,
    spells.first_incident_id as subject,
    spells.update_id,
    spells.started_at as since,
    spells.reason,
    spells.incident_count as observed_value,
    {{ lakeflow_monitor.threshold('flapping_incidents') }} as threshold,
    'incidents' as unit
from {{ ref('int_lakeflow__flapping') }} as spells
left join {{ ref('int_lakeflow__pipeline_status') }} as pipelines on spells.pipeline_id = pipelines.pipeline_id
left join {{ ref('int_lakeflow__failure_causes') }} as causes on spells.last_incident_id = causes.failure_key
