-- One row: whether the monitor is fresh. A snooze of monitor_stale does not make it so.
with sources as (
    select
        count(*) as source_count,
        count(*) filter (where status = 'unreadable') as unreadable_count,
        max(last_read_at) as last_read_at
    from {{ ref('lakeflow_monitor', 'source_status') }}
),

stale_alerts as (
    select alert_id from {{ ref('lakeflow_monitor', 'alerts') }}
    where rule = 'monitor_stale'
    union all
    select alert_id from {{ ref('lakeflow_monitor', 'alert_history') }}
    where rule = 'monitor_stale' and closed_at is null
),

staleness as (
    select count(*) as alert_count from stale_alerts
)

select
    sources.last_read_at is not null and staleness.alert_count = 0 as is_fresh,
    {{ lakeflow_monitor.micros('sources.last_read_at') }} as last_read_at,
    sources.source_count,
    sources.unreadable_count
from sources
cross join staleness
