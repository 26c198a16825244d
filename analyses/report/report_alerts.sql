-- One row per open alert, the most urgent first.
with open_alerts as (
    select * from {{ ref('lakeflow_monitor', 'alerts') }}
)

select
    alerts.alert_id,
    alerts.severity,
    alerts.rule,
    alerts.pipeline_id,
    {{ lakeflow_monitor.shortened('coalesce(alerts.pipeline_name, alerts.pipeline_id)', 200) }} as pipeline,
    alerts.table_name,
    coalesce(alerts.owner, '(none)') as owner,
    coalesce(alerts.tier, '(none)') as tier,
    {{ lakeflow_monitor.micros('alerts.since') }} as since_at,
    {{ lakeflow_monitor.shortened('alerts.reason', 600) }} as reason,
    {{ lakeflow_monitor.shortened('alerts.first_step', 1000) }} as first_step,
    {{ lakeflow_monitor.shortened('alerts.what_changed', 1300) }} as what_changed,
    {{ lakeflow_monitor.shortened('alerts.acknowledged_by', 100) }} as acknowledged_by,
    {{ lakeflow_monitor.micros('alerts.acknowledged_at') }} as acknowledged_at,
    alerts.affected,
    case when lower(alerts.link) like 'https://%' or lower(alerts.link) like 'http://%' then alerts.link end as link,
    -- Null when the cause is snoozed, so that no alert is folded beneath one that is not shown.
    causes.alert_id as cause_id,
    -- A fault of the monitor itself puts every verdict in doubt, so no filter hides it.
    alerts.rule in ('monitor_stale', 'source_late') as concerns_everyone
from open_alerts as alerts
left join open_alerts as causes on alerts.caused_by = causes.alert_id
order by alerts.severity asc, concerns_everyone desc, alerts.rule = 'outage' desc, alerts.since desc nulls last, alerts.alert_id asc
