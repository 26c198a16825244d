-- One row per billed update and currency, at list price. Off until both billing tables are named.
{{ config(enabled=lakeflow_monitor.setting('billing_usage_table') is not none and lakeflow_monitor.setting('list_prices_table') is not none) }}

with priced as (
    select
        billed.usage_metadata.dlt_pipeline_id as pipeline_id,
        billed.usage_metadata.dlt_update_id as update_id,
        billed.usage_quantity,
        prices.currency_code,
        billed.usage_quantity * prices.pricing.default as list_cost
    from {{ lakeflow_monitor.quoted_table(lakeflow_monitor.setting('billing_usage_table') or 'usage') }} as billed
    left join {{ lakeflow_monitor.quoted_table(lakeflow_monitor.setting('list_prices_table') or 'list_prices') }} as prices
        on
            billed.sku_name = prices.sku_name
            and billed.cloud = prices.cloud
            and billed.usage_start_time >= prices.price_start_time
            and (billed.usage_start_time < prices.price_end_time or prices.price_end_time is null)
)

-- A correction is a further row with a sign, so every row counts.
select
    priced.pipeline_id,
    priced.update_id,
    priced.currency_code,
    cast(sum(priced.usage_quantity) as double) as usage_quantity,
    cast(sum(priced.list_cost) as double) as list_cost
from priced
inner join {{ ref('int_lakeflow__updates') }} as updates
    on priced.pipeline_id = updates.pipeline_id and priced.update_id = updates.update_id
group by priced.pipeline_id, priced.update_id, priced.currency_code
