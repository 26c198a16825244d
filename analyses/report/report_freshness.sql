-- The report's queries give times as microseconds, in columns that end in _at.
select
    count(*) as source_count,
    count(*) filter (where status = 'unreadable') as unreadable_count,
    {{ lakeflow_monitor.micros('max(last_read_at)') }} as read_at,
    {{ lakeflow_monitor.micros('max(last_event_at)') }} as event_at
from {{ ref('source_status') }}
