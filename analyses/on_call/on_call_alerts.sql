-- One row per open alert, snoozed or not. With an owner, theirs and those that explain them.
-- The queries of this folder read only what on-call is granted.
{% set columns = lakeflow_monitor.alert_columns() | join(', ') %}

with history as (
    select * from {{ ref('lakeflow_monitor', 'alert_history') }}
    where closed_at is null
),

open_alerts as (
    select
        {{ columns }},
        acknowledged_by,
        acknowledged_at,
        false as is_quiet
    from {{ ref('lakeflow_monitor', 'alerts') }}
    union all
    select
        {{ columns }},
        cast(null as string) as acknowledged_by,
        cast(null as timestamp) as acknowledged_at,
        true as is_quiet
    from history
    where is_quiet
),

wanted as (
    select
        alert_id,
        caused_by
    from open_alerts
    where {{ lakeflow_monitor.is_empty_or(lakeflow_monitor.literal(owner | default(none)), 'owner') }}
),

shown as (
    select alert_id from wanted
    union distinct
    select caused_by as alert_id from wanted
)

select
    {%- for name in lakeflow_monitor.alert_columns() if name != 'since' %}
        open_alerts.{{ name }},
    {%- endfor %}
    {{ lakeflow_monitor.micros('open_alerts.since') }} as since_at,
    open_alerts.acknowledged_by,
    {{ lakeflow_monitor.micros('open_alerts.acknowledged_at') }} as acknowledged_at,
    open_alerts.is_quiet,
    history.alert_id is not null as is_recorded
from open_alerts
inner join shown on open_alerts.alert_id = shown.alert_id
left join history on open_alerts.alert_id = history.alert_id
qualify row_number() over (partition by open_alerts.alert_id order by open_alerts.is_quiet asc) = 1
order by since_at asc nulls last, alert_id asc
