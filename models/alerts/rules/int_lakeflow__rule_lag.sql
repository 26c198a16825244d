-- One row per table that is further behind than its limit. Of a pipeline's tables, the worst one alerts.
with lags as (
    select
        statuses.pipeline_id,
        statuses.table_name,
        coalesce(tables.lagging_since, tables.measured_at) as since,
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
        deliveries.lagging_since as since,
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
    -- A broken pipeline's own alert stands for its lag.
    broken.pipeline_id is null and lags.is_known and row_number() over (
        partition by lags.pipeline_id order by lags.is_known desc, lags.lag_seconds desc, lags.table_name asc, lags.since asc
    ) = 1 as may_alert,
    'table' as impairs,
    cast(null as int) as cause_rank,
    false as is_silence,
    true as may_follow_upstream,
    cast(null as string) as failure_key,
    'degraded' as health,
    case when lags.is_behind_gateway then 11 else 10 end as health_rank,
    'Table ' || lags.table_name || ' is ' || {{ lakeflow_monitor.duration_text('lags.lag_seconds') }}
    || case when lags.is_behind_gateway then ' behind its gateway.' else ' behind.' end as health_reason,
    case
        when lags.is_behind_gateway then 'Check that this pipeline is running, and often enough to keep up with its gateway.'
        when pipelines.is_gateway then 'Look for a burst of changes in the database, and check the load on it and on the gateway.'
        else 'See in table_lag_hourly whether it is catching up. If not, give it more compute before its source drops unread data.'
    end || {{ lakeflow_monitor.retention_warning('pipelines.is_gateway') }} as first_step,
    lags.pipeline_id,
    lags.table_name,
    '' as subject,
    cast(null as string) as update_id,
    lags.since,
    'It is ' || {{ lakeflow_monitor.duration_text('lags.lag_seconds') }}
    || ' behind; the limit is ' || {{ lakeflow_monitor.duration_text('lags.max_lag_seconds') }} || '.' as reason,
    lags.lag_seconds as observed_value,
    lags.max_lag_seconds as threshold,
    'seconds' as unit
from lags
inner join {{ ref('int_lakeflow__pipeline_status') }} as pipelines on lags.pipeline_id = pipelines.pipeline_id
left join {{ ref('int_lakeflow__broken_pipelines') }} as broken on lags.pipeline_id = broken.pipeline_id
where pipelines.is_watched and lags.lag_seconds > lags.max_lag_seconds
