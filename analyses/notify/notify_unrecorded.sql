-- One row per page in alerts that alert_history does not have, so that lakeflow-monitor notify cannot keep track of it.
select
    alerts.alert_id,
    {{ lakeflow_monitor.micros('alerts.since') }} as opened_at,
    alerts.rule,
    alerts.severity,
    alerts.pipeline_id,
    alerts.pipeline_name,
    alerts.table_name
from {{ ref('lakeflow_monitor', 'alerts') }} as alerts
where
    alerts.severity = 'page'
    and not exists (
        select 1 from {{ ref('lakeflow_monitor', 'alert_history') }} as history
        where
            history.alert_id = alerts.alert_id
            and (
                (history.closed_at is null and history.severity = 'page')
                -- A look at the past shows pages that have closed since.
                or (history.closed_at > alerts.since and history.paged_at is not null)
            )
    )
order by alerts.since asc, alerts.alert_id asc
