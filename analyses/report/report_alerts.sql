select
    severity,
    rule,
    coalesce(pipeline_name, pipeline_id) as pipeline,
    table_name,
    owner,
    {{ lakeflow_monitor.micros('since') }} as since_at,
    reason,
    link
from {{ ref('alerts') }}
order by severity asc, rule = 'monitor_stale' desc, since desc, alert_id asc
