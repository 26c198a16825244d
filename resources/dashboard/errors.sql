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
order by event_at desc
