select
    coalesce(pipeline_name, pipeline_id) as pipeline_name,
    owner,
    currency_code,
    round(sum(usage_quantity), 2) as usage_quantity,
    round(sum(list_cost), 2) as list_cost
from dashboard_costs
where usage_date >= cast(current_timestamp() - interval 30 days as date)
group by 1, 2, 3
order by 5 desc nulls last
