-- One row per billed pipeline, UTC day and currency: all its usage, at list price. Off until both billing tables are named.
{{ config(enabled=lakeflow_monitor.has_billing(), grants=lakeflow_monitor.grants()) }}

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
