select
    alerts.severity,
    alerts.rule,
    alerts.pipeline_name,
    alerts.table_name,
    alerts.owner,
    alerts.since,
    alerts.reason,
    -- The alert that explains this one.
    coalesce(causes.pipeline_name || ': ', '') || causes.reason as caused_by,
    alerts.what_changed,
    alerts.first_step,
    alerts.acknowledged_by,
    alerts.acknowledged_at,
    alerts.affected,
    alerts.link,
    alerts.alert_id
from alerts
left join alerts as causes on alerts.caused_by = causes.alert_id
order by alerts.severity asc, alerts.since desc
