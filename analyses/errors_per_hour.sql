-- The hours in which each pipeline logged errors, newest first.
select
    pipeline_name,
    event_hour,
    error_count,
    error_rate,
    updates_failed,
    is_spike
from {{ ref('error_rates') }}
where error_count > 0
order by event_hour desc, pipeline_name asc
