-- One row each time an alert opens. Its refs are rendered, so that dbt's --empty cannot empty it.
{{ config(grants=lakeflow_monitor.grants()) }}
{% set log = ref('int_lakeflow__alert_log').render() %}

with openings as (
    select
        *,
        -- A dated build must neither stop the clock of a live monitor, which could then never be stale, nor put any ahead.
        case
            when is_live then {{ lakeflow_monitor.real_clock() }}
            when {{ lakeflow_monitor.wall_clock() }} > {{ lakeflow_monitor.real_clock() }} then seen_at
            else {{ lakeflow_monitor.wall_clock() }}
        end as now_at
    from {{ log }}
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
    case when rule = 'monitor_stale' then since else paged_at end as paged_at,
    closed_because,
    closed_at is null
    and {{ lakeflow_monitor.is_quiet('openings', ref('lakeflow_monitor', 'alert_snoozes').render(), 'openings.now_at') }} as is_quiet,
    environment,
    what_changed
from openings
where rule != 'monitor_stale' or since < coalesce(closed_at, now_at)
