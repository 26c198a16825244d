-- One row per pipeline with a table that is further behind than its limit: the worst one.
with pipelines as (
    select
        *,
        consecutive_failures > 0 or is_down or is_stuck or is_overdue as is_broken
    from {{ ref('int_lakeflow__pipeline_status') }}
    where is_watched
),

lags as (
    select
        pipeline_id,
        table_name,
        measured_at,
        -- A latency is that of the last change, however long ago that was.
        greatest(backlog_seconds, case when status = 'active' then latency_seconds end) as lag_seconds
    from {{ ref('int_lakeflow__table_status') }}
    where status in ('active', 'idle')
    union all
    select
        deliveries.pipeline_id,
        deliveries.table_name,
        deliveries.waiting_since as measured_at,
        deliveries.lag_seconds
    from {{ ref('int_lakeflow__delivery_status') }} as deliveries
    inner join pipelines as gateways on deliveries.gateway_id = gateways.pipeline_id and not gateways.is_broken
)

select
    'lag' as rule,
    pipelines.fault_severity as severity,
    lags.pipeline_id,
    lags.table_name,
    '' as subject,
    cast(null as string) as update_id,
    lags.measured_at as since,
    'It is ' || {{ lakeflow_monitor.duration_text('lags.lag_seconds') }}
    || ' behind; the limit is ' || {{ lakeflow_monitor.duration_text('pipelines.max_lag_seconds') }} || '.' as reason,
    lags.lag_seconds as observed_value,
    pipelines.max_lag_seconds as threshold,
    'seconds' as unit,
    false as is_silence
from lags
inner join pipelines on lags.pipeline_id = pipelines.pipeline_id
where
    lags.lag_seconds > pipelines.max_lag_seconds
    -- A broken pipeline or gateway has its own alert, which explains the lag.
    and not pipelines.is_broken
    and not exists (
        select 1 from pipelines as gateways
        where gateways.is_broken and lower(pipelines.paired_gateway) in (lower(gateways.pipeline_id), lower(gateways.pipeline_name))
    )
qualify row_number() over (partition by lags.pipeline_id order by lags.lag_seconds desc, lags.table_name asc, lags.measured_at asc) = 1
