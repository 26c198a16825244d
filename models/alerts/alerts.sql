-- One row per alert that is open now, and neither snoozed nor muted. A view, so that it can tell when dbt itself has
-- stopped, and so that a snooze needs no build. Its refs are rendered, so that dbt's --empty cannot empty it.
{{ config(grants=lakeflow_monitor.grants()) }}
{% set columns = lakeflow_monitor.alert_columns() | join(', ') ~ ', muted_until' %}

with sightings as (
    select
        {{ columns }},
        2 as precedence
    from {{ ref('int_lakeflow__alert_conditions').render() }}
    union all
    select
        {{ columns }},
        2 as precedence
    from {{ ref('int_lakeflow__extra_alerts').render() }}
    where severity is not null and {{ lakeflow_monitor.is_in('model_name', lakeflow_monitor.setting('extra_alerts')) }}
    union all
    -- The log has those that wait for evidence to close. On the wall clock, only it can say that a build has finished.
    select
        {{ columns }},
        case when rule = 'monitor_stale' and {{ (not lakeflow_monitor.setting('as_of')) | lower }} then 1 else 3 end as precedence
    from {{ ref('int_lakeflow__alert_log').render() }}
    where {{ lakeflow_monitor.is_open_in_log() }}
),

open_alerts as (
    select
        *,
        {{ lakeflow_monitor.wall_clock() }} as now_at
    from sightings
    qualify rank() over (partition by alert_id order by precedence) = 1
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
from open_alerts
where
    (rule != 'monitor_stale' or now_at > since)
    and not {{ lakeflow_monitor.is_quiet('open_alerts', ref('lakeflow_monitor', 'alert_snoozes').render()) }}
