-- One row per pipeline, update, SKU, start of usage and currency, at the effective list price.
-- Off until both billing tables are named.
{{ config(materialized='ephemeral', enabled=lakeflow_monitor.has_billing()) }}

-- A correction is a further row with a sign, so every row counts.
with usage_totals as (
    select
        usage_rows.usage_metadata.dlt_pipeline_id as pipeline_id,
        usage_rows.usage_metadata.dlt_update_id as update_id,
        usage_rows.sku_name,
        usage_rows.cloud,
        usage_rows.usage_start_time,
        sum(usage_rows.usage_quantity) as usage_quantity
    from {{ lakeflow_monitor.pipeline_usage() }}
    group by 1, 2, 3, 4, 5
),

-- The effective price includes public offers. It is read through JSON, so that it is null in a table that lacks the field.
prices as (
    select
        sku_name,
        cloud,
        currency_code,
        price_start_time,
        price_end_time,
        coalesce(
            try_cast({{ lakeflow_monitor.json_text('cast(to_json(listed.pricing) as string)', 'effective_list.default') }} as double),
            cast(listed.pricing.default as double)
        ) as unit_price
    from {{ lakeflow_monitor.quoted_table(lakeflow_monitor.setting('list_prices_table') or 'list_prices') }} as listed
),

priced_usage as (
    select
        usage_totals.*,
        prices.currency_code,
        cast(usage_totals.usage_quantity as double) * prices.unit_price as list_cost
    from usage_totals
    left join prices
        on
            usage_totals.sku_name = prices.sku_name
            and usage_totals.cloud = prices.cloud
            and usage_totals.usage_start_time >= prices.price_start_time
            and (usage_totals.usage_start_time < prices.price_end_time or prices.price_end_time is null)
    -- Of prices that overlap, the newer applies.
    qualify row_number() over (
        partition by
            usage_totals.pipeline_id, usage_totals.update_id, usage_totals.sku_name, usage_totals.cloud, usage_totals.usage_start_time,
            prices.currency_code
        order by prices.price_start_time desc, prices.unit_price desc
    ) = 1
)

select
    pipeline_id,
    update_id,
    sku_name,
    cloud,
    usage_start_time,
    usage_quantity,
    currency_code,
    list_cost,
    row_number() over (
        partition by pipeline_id, update_id, sku_name, cloud, usage_start_time order by currency_code = 'USD' desc, currency_code asc
    ) = 1 as is_first_currency
from priced_usage
