-- One row per stretch in which a gateway, or a continuous pipeline with an interval, was silent for longer than it may be.
with periods as (
    select * from {{ ref('int_lakeflow__service_periods') }}
    where silence_limit_seconds is not null
),

flow_hours as (
    select
        hours.pipeline_id,
        hours.first_report_at,
        hours.last_report_at,
        hours.heartbeats,
        -- Only an hour that is short of heartbeats is worth opening.
        pipelines.promises_heartbeats and not hours.is_snapshot and hours.heartbeats is not null
        and hours.report_count * pipelines.heartbeat_seconds
        < {{ lakeflow_monitor.seconds_between('hours.first_report_at', 'hours.last_report_at') }} as has_gap
    from {{ ref('int_lakeflow__flow_hours') }} as hours
    inner join {{ ref('int_lakeflow__pipeline_status') }} as pipelines on hours.pipeline_id = pipelines.pipeline_id
    left join {{ ref('int_lakeflow__update_facts') }} as updates
        on hours.pipeline_id = updates.pipeline_id and hours.update_key = updates.update_key
    where
        pipelines.is_continuous and hours.first_report_at is not null and not hours.is_after_clock and updates.is_dry_run is not true
        and hours.flow_key != '' and not {{ lakeflow_monitor.has_suffix('hours.flow_key', '.cdc_staging_table') }}
),

signs_of_life as (
    select
        pipeline_id,
        first_report_at as first_at,
        last_report_at as last_at
    from flow_hours
    where not has_gap
    union all
    select
        flow_hours.pipeline_id,
        heartbeat.item as first_at,
        heartbeat.item as last_at
    from flow_hours
    {{ lakeflow_monitor.explode('flow_hours.heartbeats', 'heartbeat') }}
    where flow_hours.has_gap
    union all
    -- An update that is starting has nothing to report yet.
    select
        pipeline_id,
        started_at as first_at,
        greatest(started_at, running_at) as last_at
    from {{ ref('int_lakeflow__updates') }}
    where counts_for_health and is_continuous
),

gaps as (
    select
        signs.pipeline_id,
        periods.until_second,
        max({{ lakeflow_monitor.epoch_seconds('signs.last_at') }}) over so_far + periods.silence_limit_seconds as from_second,
        lead({{ lakeflow_monitor.epoch_seconds('signs.first_at') }}) over so_far as next_second
    from signs_of_life as signs
    inner join periods on signs.pipeline_id = periods.pipeline_id
    window so_far as (partition by signs.pipeline_id order by signs.first_at, signs.last_at)
)

select
    pipeline_id,
    from_second,
    next_second as until_second
from gaps
where from_second < coalesce(next_second, until_second)
