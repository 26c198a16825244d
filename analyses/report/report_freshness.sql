-- One row: how fresh the monitor is. The report's queries give times as microseconds, in columns that end in _at.
with totals as (
    select
        count(*) as source_count,
        count(*) filter (where status = 'unreadable') as unreadable_count,
        max(last_read_at) as read_at,
        max(last_event_at) as event_at
    from {{ ref('lakeflow_monitor', 'source_status') }}
)

select
    source_count,
    unreadable_count,
    {{ lakeflow_monitor.micros('read_at') }} as read_at,
    {{ lakeflow_monitor.micros('event_at') }} as event_at,
    {{ lakeflow_monitor.micros(lakeflow_monitor.report_clock()) }} as now_at,
    {{ 'true' if lakeflow_monitor.has_billing() else 'false' }} as has_billing
from totals
