-- One row per pipeline that is failing and recovering again and again.
select
    'flapping' as rule,
    case when has_only_hiccups then 'ticket' else 'page' end as severity,
    pipeline_id,
    cast(null as string) as table_name,
    first_incident_id as subject,
    update_id,
    started_at as since,
    reason,
    incident_count as observed_value,
    {{ lakeflow_monitor.threshold('flapping_incidents') }} as threshold,
    'incidents' as unit,
    false as is_silence
from {{ ref('int_lakeflow__flapping') }}
