-- One row per acknowledgement or note on an alert since it last opened, while it is open.
-- A view, so that a note needs no build. Its refs are rendered, so that dbt's --empty cannot empty it.

with logged as (
    select
        alert_id,
        case when rule = 'monitor_stale' then since else recorded_at end as opened_at,
        closed_at
    from {{ ref('int_lakeflow__alert_log').render() }}
),

{{ lakeflow_monitor.open_notes(ref('lakeflow_monitor', 'alert_notes').render()) }}

select
    alert_id,
    opened_at,
    noted_at,
    noted_by,
    note,
    is_acknowledgement,
    has_alert
from open_notes
