select
    coalesce(pipeline_name, pipeline_id) as pipeline_name,
    owner,
    usage_date as happened_at,
    currency_code,
    list_cost
from dashboard_costs
where list_cost is not null and usage_date >= cast(current_timestamp() - interval 30 days as date)
