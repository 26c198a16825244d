-- One row each time an alert opens. macros/alerts/record_alerts.sql keeps the log, after each build of the conditions.
-- depends_on: {{ ref('int_lakeflow__alert_conditions') }}
select
    alert_id,
    rule,
    severity,
    pipeline_id,
    pipeline_name,
    table_name,
    owner,
    tier,
    since,
    reason,
    observed_value,
    threshold,
    unit,
    link,
    workspace_id,
    caused_by,
    first_step,
    affected,
    -- The log holds monitor_stale before its time, since no build will be there to record it.
    case when rule = 'monitor_stale' then since else recorded_at end as opened_at,
    closed_at,
    case when rule = 'monitor_stale' then since else shown_at end as shown_at,
    case when rule = 'monitor_stale' then since else paged_at end as paged_at
from {{ ref('int_lakeflow__alert_log') }}
where rule != 'monitor_stale' or since < coalesce(closed_at, {{ lakeflow_monitor.wall_clock() }})
