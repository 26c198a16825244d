-- One row per thing that an address was told about an alert. The command lakeflow-monitor notify appends to it.
{{ config(materialized='lakeflow_ledger') }}
{% do lakeflow_monitor.require_materialization('lakeflow_ledger') %}

select
    cast(null as string) as event,
    cast(null as string) as alert_id,
    cast(null as timestamp) as opened_at,
    cast(null as string) as rule,
    cast(null as string) as severity,
    cast(null as string) as address_digest,
    cast(null as string) as destination,
    cast(null as string) as labels,
    cast(null as timestamp) as recorded_at
where false
