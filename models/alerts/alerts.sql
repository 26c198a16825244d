-- One row per condition open now. A view, so that it can tell when dbt itself has stopped.

with conditions as (
    select
        *,
        {{ lakeflow_monitor.wall_clock() }} as now_at,
        max(case when rule = 'monitor_stale' then since end) over () as stale_at
    from {{ ref('int_lakeflow__alert_conditions') }}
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
    workspace_id
from conditions
where
    (rule != 'monitor_stale' or now_at > stale_at)
    and (muted_until is null or muted_until <= now_at)
    -- Silence counts only over time in which the logs were being read.
    and not (is_silence and coalesce(observed_until > stale_at, false))
