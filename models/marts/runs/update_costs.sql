-- One row per billed update and currency, at the effective list price.
-- Off until both billing tables are named.
{{ config(grants=lakeflow_monitor.grants()) }}
{% do config(enabled=true) if lakeflow_monitor.has_billing() %}

select
    priced_usage.pipeline_id,
    priced_usage.update_id,
    priced_usage.currency_code,
    cast(sum(priced_usage.usage_quantity) as double) as usage_quantity,
    sum(priced_usage.list_cost) as list_cost,
    pipelines.pipeline_name,
    pipelines.owner
from {{ ref('int_lakeflow__priced_usage') }} as priced_usage
inner join {{ ref('int_lakeflow__updates') }} as updates
    on priced_usage.pipeline_id = updates.pipeline_id and priced_usage.update_id = updates.update_id
left join {{ ref('int_lakeflow__pipelines') }} as pipelines on priced_usage.pipeline_id = pipelines.pipeline_id
group by priced_usage.pipeline_id, priced_usage.update_id, priced_usage.currency_code, pipelines.pipeline_name, pipelines.owner
