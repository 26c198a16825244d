select
    pipeline_name,
    owner,
    event_at as happened_at,
    level,
    category,
    root_cause_class,
    left(coalesce(root_cause, message), 1000) as cause,
    first_step
from error_events
where event_at >= current_timestamp() - interval 30 days
order by event_at desc
