-- One row per limit that is set and exceeded: a table's dropped share over a day, or a pipeline's worst lag.
{{ config(materialized='ephemeral') }}

with pipelines as (
    select
        *,
        consecutive_failures > 0 or is_down or is_stuck or is_overdue as is_broken
    from {{ ref('int_lakeflow__pipeline_state') }}
    where is_watched
),

drops as (
    select
        pipelines.pipeline_id,
        flows.table_name,
        pipelines.is_development,
        pipelines.max_dropped_share,
        min(hours.event_hour) filter (where hours.rows_dropped > 0) as first_drop_at,
        {{ lakeflow_monitor.share('sum(hours.rows_dropped)', 'sum(coalesce(hours.rows_dropped, 0) + coalesce(hours.rows_output, 0)
            + coalesce(hours.rows_upserted, 0) + coalesce(hours.rows_deleted, 0))') }} as dropped_share
    from pipelines
    inner join {{ ref('int_lakeflow__flows') }} as flows on pipelines.pipeline_id = flows.pipeline_id and flows.is_current
    inner join {{ ref('int_lakeflow__flow_hours') }} as hours
        on flows.pipeline_id = hours.pipeline_id and flows.flow_name = hours.flow_key
    where
        pipelines.max_dropped_share is not null
        and hours.event_hour > {{ lakeflow_monitor.add_seconds('pipelines.observed_until', -86400) }}
    group by pipelines.pipeline_id, flows.table_name, pipelines.is_development, pipelines.max_dropped_share
),

lags as (
    select
        readings.pipeline_id,
        readings.table_name,
        readings.measured_at,
        -- A latency is that of the last change, however long ago that was.
        greatest(readings.backlog_seconds, case when tables.status = 'active' then readings.latency_seconds end)
            as lag_seconds
    from {{ ref('table_lag') }} as readings
    inner join {{ ref('table_progress') }} as tables
        on readings.pipeline_id = tables.pipeline_id and readings.table_name = tables.table_name
    where tables.status in ('active', 'idle')
    union all
    select
        delivery.pipeline_id,
        delivery.table_name,
        delivery.waiting_since as measured_at,
        delivery.lag_seconds
    from {{ ref('gateway_delivery') }} as delivery
    inner join pipelines as gateways on delivery.gateway_id = gateways.pipeline_id and not gateways.is_broken
),

worst_lags as (
    select
        lags.*,
        pipelines.is_development,
        pipelines.max_lag_seconds
    from lags
    inner join pipelines on lags.pipeline_id = pipelines.pipeline_id
    where
        lags.lag_seconds > pipelines.max_lag_seconds
        and not pipelines.is_broken
        and not exists (
            select 1 from pipelines as gateways
            where
                gateways.is_broken
                and lower(pipelines.paired_gateway) in (lower(gateways.pipeline_id), lower(gateways.pipeline_name))
        )
    qualify row_number() over (
        partition by lags.pipeline_id order by lags.lag_seconds desc, lags.table_name asc, lags.measured_at asc
    ) = 1
)

select
    {{ lakeflow_monitor.alert_columns(
        rule="'dropped_share'",
        severity=lakeflow_monitor.page_unless('is_development'),
        table_name='table_name',
        subject='table_name',
        since='first_drop_at',
        reason="'Expectations dropped ' || cast(cast(dropped_share * 100 as decimal(4, 1)) as string)
            || '% of its rows in the last 24 hours.'",
        observed='dropped_share', threshold='max_dropped_share', unit='share',
    ) }}
from drops
where dropped_share > max_dropped_share

union all

select
    {{ lakeflow_monitor.alert_columns(
        rule="'lag'",
        severity=lakeflow_monitor.page_unless('is_development'),
        table_name='table_name',
        since='measured_at',
        reason="'It is ' || " ~ lakeflow_monitor.duration_text('lag_seconds') ~ " || ' behind; the limit is ' || "
            ~ lakeflow_monitor.duration_text('max_lag_seconds') ~ " || '.'",
        observed='lag_seconds', threshold='max_lag_seconds', unit='seconds',
    ) }}
from worst_lags
