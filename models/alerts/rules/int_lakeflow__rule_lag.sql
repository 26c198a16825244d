-- One row per table that is further behind than its limit. Of a pipeline's tables, the worst one alerts.
with broken_pipelines as (
    select pipeline_id from {{ ref('int_lakeflow__broken_pipelines') }}
),

-- A broken pipeline or gateway has its own alert, which explains the lag.
explained_pipelines as (
    select pipeline_id from broken_pipelines
    union
    select pairs.pipeline_id
    from {{ ref('int_lakeflow__gateway_pairs') }} as pairs
    inner join broken_pipelines on pairs.gateway_id = broken_pipelines.pipeline_id
    inner join {{ ref('int_lakeflow__pipeline_status') }} as gateways on pairs.gateway_id = gateways.pipeline_id and gateways.is_watched
),

lags as (
    select
        statuses.pipeline_id,
        statuses.table_name,
        tables.measured_at,
        statuses.lag_seconds,
        tables.max_lag_seconds,
        false as is_behind_gateway,
        true as is_known
    from {{ ref('int_lakeflow__table_status') }} as statuses
    inner join {{ ref('int_lakeflow__tables') }} as tables
        on statuses.pipeline_id = tables.pipeline_id and statuses.table_name = tables.table_name
    union all
    select
        deliveries.pipeline_id,
        deliveries.table_name,
        deliveries.waiting_since as measured_at,
        deliveries.lag_seconds,
        deliveries.max_lag_seconds,
        true as is_behind_gateway,
        gateways.is_watched as is_known
    from {{ ref('int_lakeflow__delivery_status') }} as deliveries
    inner join {{ ref('int_lakeflow__pipeline_status') }} as gateways on deliveries.gateway_id = gateways.pipeline_id
)

select
    'lag' as rule,
    pipelines.promise_severity as severity,
    explained_pipelines.pipeline_id is null and lags.is_known and row_number() over (
        partition by lags.pipeline_id order by lags.is_known desc, lags.lag_seconds desc, lags.table_name asc, lags.measured_at asc
    ) = 1 as may_alert,
    'table' as impairs,
    cast(null as int) as cause_rank,
    false as is_silence,
    true as may_follow_upstream,
    'degraded' as health,
    case when lags.is_behind_gateway then 11 else 10 end as health_rank,
    'Table ' || lags.table_name || ' is ' || {{ lakeflow_monitor.duration_text('lags.lag_seconds') }}
    || case when lags.is_behind_gateway then ' behind its gateway.' else ' behind.' end as health_reason,
    cast(null as string) as first_step,
    lags.pipeline_id,
    lags.table_name,
    '' as subject,
    cast(null as string) as update_id,
    lags.measured_at as since,
    'It is ' || {{ lakeflow_monitor.duration_text('lags.lag_seconds') }}
    || ' behind; the limit is ' || {{ lakeflow_monitor.duration_text('lags.max_lag_seconds') }} || '.' as reason,
    lags.lag_seconds as observed_value,
    lags.max_lag_seconds as threshold,
    'seconds' as unit
from lags
inner join {{ ref('int_lakeflow__pipeline_status') }} as pipelines on lags.pipeline_id = pipelines.pipeline_id
left join explained_pipelines on lags.pipeline_id = explained_pipelines.pipeline_id
where pipelines.is_watched and lags.lag_seconds > lags.max_lag_seconds
