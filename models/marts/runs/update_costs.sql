-- One row per billed update and currency, at list price. Off until both billing tables are named.
{{ config(enabled=lakeflow_monitor.setting('billing_usage_table') is not none and lakeflow_monitor.setting('list_prices_table') is not none) }}

with priced_usage as (
    select
        usage_rows.usage_metadata.dlt_pipeline_id as pipeline_id,
        usage_rows.usage_metadata.dlt_update_id as update_id,
        usage_rows.usage_quantity,
        prices.currency_code,
        usage_rows.usage_quantity * prices.pricing.default as list_cost
    from {{ lakeflow_monitor.quoted_table(lakeflow_monitor.setting('billing_usage_table') or 'usage') }} as usage_rows
    left join {{ lakeflow_monitor.quoted_table(lakeflow_monitor.setting('list_prices_table') or 'list_prices') }} as prices
        on
            usage_rows.sku_name = prices.sku_name
            and usage_rows.cloud = prices.cloud
            and usage_rows.usage_start_time >= prices.price_start_time
            and (usage_rows.usage_start_time < prices.price_end_time or prices.price_end_time is null)
    where usage_rows.usage_start_time >= {{ lakeflow_monitor.system_tables_start() }}
)

-- A correction is a further row with a sign, so every row counts.
select
    priced_usage.pipeline_id,
    priced_usage.update_id,
    priced_usage.currency_code,
    cast(sum(priced_usage.usage_quantity) as double) as usage_quantity,
    cast(sum(priced_usage.list_cost) as double) as list_cost
from priced_usage
inner join {{ ref('int_lakeflow__updates') }} as updates
    on priced_usage.pipeline_id = updates.pipeline_id and priced_usage.update_id = updates.update_id
group by priced_usage.pipeline_id, priced_usage.update_id, priced_usage.currency_code
