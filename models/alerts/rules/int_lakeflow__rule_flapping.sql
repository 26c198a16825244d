-- One row per pipeline that is failing and recovering again and again.
select
    'flapping' as rule,
    case when spells.has_only_hiccups then 'ticket' else 'page' end as severity,
    true as may_alert,
    'pipeline' as impairs,
    0 as cause_rank,
    false as is_silence,
    coalesce(causes.category = 'missing input', false) as may_follow_upstream,
    'degraded' as health,
    12 as health_rank,
    spells.reason as health_reason,
    causes.first_step,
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
left join {{ ref('int_lakeflow__incident_causes') }} as causes on spells.last_incident_id = causes.incident_id
