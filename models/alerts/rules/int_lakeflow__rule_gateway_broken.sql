-- One row per ingestion pipeline whose gateway stages nothing. It only gives health, since the gateway has the alert.
with broken_gateways as (
    select pipeline_id from {{ ref('int_lakeflow__broken_pipelines') }}
    union distinct
    select pipeline_id from {{ ref('int_lakeflow__table_status') }}
    where is_current and status != 'complete'
    group by pipeline_id
    having bool_and(is_broken)
),

starved_pipelines as (
    select
        pairs.pipeline_id,
        max(pairs.observed_until) as observed_until,
        'Its gateway ' || min(coalesce(gateways.pipeline_name, gateways.pipeline_id)) || ' is broken, so no changes reach it.' as reason
    from {{ ref('int_lakeflow__gateway_pairs') }} as pairs
    inner join broken_gateways on pairs.gateway_id = broken_gateways.pipeline_id
    inner join {{ ref('int_lakeflow__pipelines') }} as gateways on pairs.gateway_id = gateways.pipeline_id
    where not gateways.is_retired
    group by pairs.pipeline_id
)

select
    'gateway_broken' as rule,
    'ticket' as severity,
    false as may_alert,
    'nothing' as impairs,
    cast(null as int) as cause_rank,
    false as is_silence,
    true as may_follow_upstream,
    cast(null as string) as failure_key,
    'degraded' as health,
    12 as health_rank,
    reason as health_reason,
    'Fix its gateway, which has the alert. A rerun of this pipeline brings nothing until then.' as first_step,
    pipeline_id,
    cast(null as string) as table_name,
    '' as subject,
    cast(null as string) as update_id,
    observed_until as since,
    reason,
    cast(null as double) as observed_value,
    cast(null as double) as threshold,
    cast(null as string) as unit
from starved_pipelines
