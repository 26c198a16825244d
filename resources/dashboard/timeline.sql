select
    pipeline_name,
    owner,
    event_at as happened_at,
    kind,
    left(description, 1000) as description,
    actor,
    table_name,
    alert_id
from pipeline_timeline
where event_at >= current_timestamp() - interval 30 days
order by event_at desc, pipeline_name asc, event_number desc
