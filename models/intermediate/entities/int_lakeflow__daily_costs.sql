-- One row per billed pipeline, UTC day and currency: all its usage, at the effective list price.
-- Off until both billing tables are named.
{{ config(materialized='ephemeral', enabled=lakeflow_monitor.has_billing()) }}

with days as (
    select
        pipeline_id,
        {{ lakeflow_monitor.utc_day('usage_start_time') }} as usage_date,
        currency_code,
        cast(sum(usage_quantity) as double) as usage_quantity,
        sum(list_cost) as list_cost,
        sum(case when update_id is null then list_cost else 0 * list_cost end) as list_cost_outside_updates
    from {{ ref('int_lakeflow__priced_usage') }}
    -- Usage that has a price in several currencies is still billed once.
    where is_first_currency
    group by 1, 2, 3
)

select
    days.pipeline_id,
    coalesce(pipelines.pipeline_name, listed.pipeline_name) as pipeline_name,
    coalesce(pipelines.owner, listed.owner) as owner,
    days.usage_date,
    days.currency_code,
    days.usage_quantity,
    days.list_cost,
    days.list_cost_outside_updates,
    pipelines.last_event_at is not null as has_log
from days
left join {{ ref('int_lakeflow__pipelines') }} as pipelines on days.pipeline_id = pipelines.pipeline_id
left join {{ ref('stg_lakeflow__listed_pipelines') }} as listed on days.pipeline_id = listed.pipeline_id
