-- One row per condition that is open now, and neither snoozed nor muted. A view, so that it can tell when dbt itself has
-- stopped, and so that a snooze needs no build.
with conditions as (
    {{ lakeflow_monitor.conditions_now(
        ref('int_lakeflow__alert_conditions'), ref('int_lakeflow__extra_alerts'), ref('lakeflow_monitor', 'alert_snoozes')
    ) }}
)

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
    case when rule = 'monitor_stale' then {{ lakeflow_monitor.seconds_between('since', 'now_at') }} + threshold else observed_value end
        as observed_value,
    threshold,
    unit,
    link,
    workspace_id,
    caused_by,
    first_step,
    affected
from conditions
where not is_quiet and (rule != 'monitor_stale' or now_at > since)
