-- The last 5 notes on each open alert. The oldest come first.
with notes as (
    select
        alerts.alert_id,
        notes.noted_at,
        notes.noted_by,
        notes.note,
        row_number() over (partition by alerts.alert_id order by notes.noted_at desc nulls last, notes.note asc) as recency
    from {{ ref('lakeflow_monitor', 'alert_notes') }} as notes
    inner join {{ ref('lakeflow_monitor', 'alerts') }} as alerts on lower(trim(notes.alert_id)) = lower(alerts.alert_id)
    where trim(notes.note) != ''
)

select
    alert_id,
    {{ lakeflow_monitor.micros('noted_at') }} as noted_at,
    {{ lakeflow_monitor.shortened('noted_by', 100) }} as noted_by,
    {{ lakeflow_monitor.shortened('note', 500) }} as note
from notes
where recency <= 5
order by alert_id asc, recency desc
