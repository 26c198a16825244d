select
    pipeline_name,
    owner,
    event_hour as happened_at,
    error_count
from error_rates
where error_count > 0 and event_hour >= current_timestamp() - interval 30 days
