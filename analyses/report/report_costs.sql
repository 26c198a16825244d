-- The last 30 days' list cost in each currency, the highest first. Its rows are grouped as those of report_service_levels.
with usage_days as (
    {% if lakeflow_monitor.has_billing() %}
        select * from {{ ref('lakeflow_monitor', 'pipeline_costs') }}
    {% else %}
        -- Without billing pipeline_costs is disabled, and a ref to it would not compile.
        select
            cast(null as string) as pipeline_id,
            cast(null as string) as pipeline_name,
            cast(null as string) as owner,
            cast(null as date) as usage_date,
            cast(null as string) as currency_code,
            cast(null as double) as usage_quantity,
            cast(null as double) as list_cost
        where false
    {% endif %}
),

recent_days as (
    select
        costs.pipeline_id,
        coalesce(costs.pipeline_name, costs.pipeline_id) as pipeline,
        coalesce(costs.owner, '(none)') as owner,
        coalesce(pipelines.tier, '(none)') as tier,
        costs.usage_date,
        costs.currency_code,
        costs.usage_quantity,
        costs.list_cost
    from usage_days as costs
    left join {{ ref('lakeflow_monitor', 'run_health') }} as pipelines on costs.pipeline_id = pipelines.pipeline_id
    where costs.usage_date > {{ lakeflow_monitor.utc_day(lakeflow_monitor.report_clock(days_back=30)) }}
),

totals as (
    select
        owner,
        tier,
        pipeline_id,
        {{ lakeflow_monitor.shortened('max(pipeline)', 200) }} as pipeline,
        cast(min(usage_date) as string) as first_day,
        cast(max(usage_date) as string) as last_day,
        currency_code,
        sum(usage_quantity) as usage_quantity,
        sum(list_cost) as list_cost
    from recent_days
    group by rollup(currency_code, owner, tier, pipeline_id)
)

select *
from totals
where owner is not null
order by list_cost desc nulls last, owner asc, pipeline_id asc nulls first
