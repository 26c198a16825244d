-- One row per alert that is open now, and neither snoozed nor muted. A view, so that it can tell when dbt itself has
-- stopped, and so that a snooze or an acknowledgement needs no build. Its refs are rendered, so that --empty cannot empty it.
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
    open_alerts.alert_id,
    open_alerts.rule,
    open_alerts.severity,
    open_alerts.pipeline_id,
    open_alerts.pipeline_name,
    open_alerts.table_name,
    open_alerts.owner,
    open_alerts.tier,
    open_alerts.since,
    open_alerts.reason,
    case
        when open_alerts.rule = 'monitor_stale'
            then {{ lakeflow_monitor.seconds_between('open_alerts.since', 'open_alerts.now_at') }} + open_alerts.threshold
        else open_alerts.observed_value
    end as observed_value,
    open_alerts.threshold,
    open_alerts.unit,
    open_alerts.link,
    open_alerts.workspace_id,
    open_alerts.caused_by,
    open_alerts.first_step,
    open_alerts.affected,
    open_alerts.environment,
    open_alerts.what_changed,
    notes.noted_by as acknowledged_by,
    notes.noted_at as acknowledged_at
from open_alerts
left join {{ ref('int_lakeflow__open_notes').render() }} as notes on open_alerts.alert_id = notes.alert_id and notes.has_alert
where
    (open_alerts.rule != 'monitor_stale' or open_alerts.now_at > open_alerts.since)
    and not {{ lakeflow_monitor.is_quiet('open_alerts', ref('lakeflow_monitor', 'alert_snoozes').render()) }}
