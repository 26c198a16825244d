-- One row if the alert has ever closed: when and why it last did.
select
    {{ lakeflow_monitor.micros('closed_at') }} as closed_at,
    closed_because
from {{ ref('lakeflow_monitor', 'alert_history') }} as history
where lower(alert_id) = {{ lakeflow_monitor.literal(alert_id | default('') | lower) }} and history.closed_at is not null
order by history.closed_at desc
limit 1
