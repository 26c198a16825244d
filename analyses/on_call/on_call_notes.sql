-- One row per acknowledgement or note on an open alert, the oldest first.
with logged as (
    select
        alert_id,
        opened_at,
        closed_at
    from {{ ref('lakeflow_monitor', 'alert_history') }}
),

{{ lakeflow_monitor.open_notes(ref('lakeflow_monitor', 'alert_notes')) }}

select
    alert_id,
    {{ lakeflow_monitor.micros('noted_at') }} as noted_at,
    noted_by,
    note,
    is_acknowledgement,
    has_alert
from open_notes
order by open_notes.noted_at asc nulls first, noted_by asc, note asc nulls first
