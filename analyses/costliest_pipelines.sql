-- What each pipeline cost at the effective list price in the last 30 days, the most first, beside the 30 before.
-- It needs the billing tables.
{{ config(enabled=lakeflow_monitor.has_billing()) }}

with days as (
    select
        *,
        usage_date > {{ lakeflow_monitor.utc_day(lakeflow_monitor.wall_clock()) }} - 30 as is_recent
    from {{ ref('pipeline_costs') }}
    where usage_date > {{ lakeflow_monitor.utc_day(lakeflow_monitor.wall_clock()) }} - 60
),

totals as (
    select
        -- The ids of a redeployed pipeline count as one.
        max_by(pipeline_id, usage_date) as pipeline_id,
        pipeline_name,
        owner,
        currency_code,
        sum(usage_quantity) filter (where is_recent) as usage_quantity,
        sum(list_cost) filter (where is_recent) as list_cost,
        sum(list_cost_outside_updates) filter (where is_recent) as list_cost_outside_updates,
        sum(list_cost) filter (where not is_recent) as earlier_list_cost
    from days
    group by pipeline_name, case when pipeline_name is null then days.pipeline_id end, owner, currency_code
    having bool_or(is_recent)
)

select
    *,
    {{ lakeflow_monitor.share('list_cost', 'sum(list_cost) over (partition by currency_code)') }} as cost_share
from totals
order by list_cost desc nulls last, pipeline_id asc
