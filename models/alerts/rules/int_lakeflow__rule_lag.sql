-- One row per pipeline with a table that is further behind than its limit: the worst one.
with pipelines as (
    select
        pipelines.*,
        pipelines.consecutive_failures > 0 or pipelines.is_down or pipelines.is_stuck or promises.is_overdue as is_broken
    from {{ ref('int_lakeflow__pipeline_status') }} as pipelines
    inner join {{ ref('int_lakeflow__promise_status') }} as promises
        on pipelines.pipeline_id = promises.pipeline_id and promises.table_name is null
    where pipelines.is_watched
),

lags as (
    select
        pipeline_id,
        table_name,
        measured_at,
        lag_seconds,
        max_lag_seconds
    from {{ ref('int_lakeflow__table_status') }}
    union all
    select
        deliveries.pipeline_id,
        deliveries.table_name,
        deliveries.waiting_since as measured_at,
        deliveries.lag_seconds,
        deliveries.max_lag_seconds
    from {{ ref('int_lakeflow__delivery_status') }} as deliveries
    inner join pipelines as gateways on deliveries.gateway_id = gateways.pipeline_id and not gateways.is_broken
)

select
    'lag' as rule,
    pipelines.promise_severity as severity,
    lags.pipeline_id,
    lags.table_name,
    '' as subject,
    cast(null as string) as update_id,
    lags.measured_at as since,
    'It is ' || {{ lakeflow_monitor.duration_text('lags.lag_seconds') }}
    || ' behind; the limit is ' || {{ lakeflow_monitor.duration_text('lags.max_lag_seconds') }} || '.' as reason,
    lags.lag_seconds as observed_value,
    lags.max_lag_seconds as threshold,
    'seconds' as unit,
    false as is_silence
from lags
inner join pipelines on lags.pipeline_id = pipelines.pipeline_id
where
    lags.lag_seconds > lags.max_lag_seconds
    -- A broken pipeline or gateway has its own alert, which explains the lag.
    and not pipelines.is_broken
    and not exists (
        select 1 from pipelines as gateways
        where gateways.is_broken and lower(pipelines.paired_gateway) in (lower(gateways.pipeline_id), lower(gateways.pipeline_name))
    )
qualify row_number() over (partition by lags.pipeline_id order by lags.lag_seconds desc, lags.table_name asc, lags.measured_at asc) = 1
