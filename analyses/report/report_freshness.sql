-- One row: how fresh the monitor is. The report's queries give times as microseconds, in columns that end in _at.
select
    count(*) as source_count,
    count(*) filter (where status = 'unreadable') as unreadable_count,
    {{ lakeflow_monitor.micros('max(last_read_at)') }} as read_at,
    {{ lakeflow_monitor.micros('max(last_event_at)') }} as event_at,
    {{ 'true' if lakeflow_monitor.has_billing() else 'false' }} as has_billing
from {{ ref('lakeflow_monitor', 'source_status') }}
