-- One row per billed pipeline, UTC day and currency: all its usage, at the effective list price.
-- Off until both billing tables are named.
{{ config(grants=lakeflow_monitor.grants()) }}
{% do config(enabled=true) if lakeflow_monitor.has_billing() %}

select
    pipeline_id,
    pipeline_name,
    owner,
    usage_date,
    currency_code,
    usage_quantity,
    list_cost,
    list_cost_outside_updates,
    has_log
from {{ ref('int_lakeflow__daily_costs') }}
