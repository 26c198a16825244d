-- One row per snooze or maintenance window that has yet to end.
select
    alert_id,
    rule,
    pipeline_id,
    pipeline_name,
    {{ lakeflow_monitor.micros('starts_at') }} as starts_at,
    {{ lakeflow_monitor.micros('ends_at') }} as ends_at,
    snoozed_by,
    reason,
    coalesce(snoozes.starts_at <= {{ lakeflow_monitor.wall_clock() }}, true) as has_started
from {{ ref('lakeflow_monitor', 'alert_snoozes') }} as snoozes
where snoozes.ends_at > {{ lakeflow_monitor.wall_clock() }} and {{ lakeflow_monitor.names_alerts('snoozes') }}
order by ends_at asc, snoozed_by asc nulls last, reason asc nulls last
