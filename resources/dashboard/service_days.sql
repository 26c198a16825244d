select
    pipeline_name,
    owner,
    service_date as happened_at,
    minutes_unavailable
from service_levels
where is_production and minutes_unavailable > 0 and service_date >= cast(current_timestamp() - interval 30 days as date)
