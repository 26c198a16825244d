-- One row per system_table source: up to when its silence means something, and whether its feed has stopped.
-- One pipeline's silence says nothing of the feed, so every gap here is a wait for two of them.
{% set lag_seconds = lakeflow_monitor.threshold('feed_lag_minutes') ~ ' * 60' %}

with sources as (
    select
        source_name,
        pipeline_id,
        status,
        observed_until as read_at,
        least(last_event_at, observed_until) as newest_at
    from {{ ref('int_lakeflow__pipeline_sources') }}
    where source_kind = 'system_table'
),

events as (
    select
        sources.source_name,
        events.pipeline_id,
        events.event_at,
        events.update_state,
        {{ lakeflow_monitor.seconds_between('events.event_at', 'sources.newest_at') }} as age_seconds,
        floor({{ lakeflow_monitor.micros('events.event_at') }} / 6e7) as event_minute,
        (events.is_gateway or listed.is_gateway) and events.level = 'METRICS' and events.flow_status is not null as is_heartbeat
    from sources
    inner join {{ ref('stg_lakeflow__events') }} as events on sources.pipeline_id = events.pipeline_id
    left join {{ ref('stg_lakeflow__listed_pipelines') }} as listed on sources.pipeline_id = listed.pipeline_id
    where events.event_at between {{ lakeflow_monitor.add_seconds('sources.newest_at', -7 * 86400) }} and sources.newest_at
),

minutes as (
    select
        source_name,
        min(age_seconds) as age_seconds,
        min(pipeline_id) as first_pipeline_id,
        max(pipeline_id) as last_pipeline_id
    from events
    group by source_name, event_minute
),

-- The minutes in which another pipeline logged than the one before, and the week's first.
turns as (
    select * from minutes
    qualify
        first_pipeline_id != last_pipeline_id
        or first_pipeline_id != lag(last_pipeline_id, 1, '') over (partition by source_name order by age_seconds desc)
),

gaps as (
    select
        source_name,
        age_seconds,
        age_seconds - coalesce(lag(age_seconds) over (partition by source_name order by age_seconds), 0) as gap_seconds
    from turns
),

steady_weeks as (
    select
        source_name,
        max(gap_seconds) as gap_seconds
    from gaps
    group by source_name
    having
        max(gap_seconds) <= {{ lakeflow_monitor.threshold('feed_gap_minutes') }} * 60
        and max(age_seconds) >= {{ lakeflow_monitor.threshold('inferred_span_hours') }} * 3600
),

-- A gateway promises its next heartbeat, however quiet the week was. The slowest sends one an hour.
gateways as (
    select
        source_name,
        pipeline_id,
        min(age_seconds) filter (where is_heartbeat) as silent_seconds,
        min(age_seconds) filter (where update_state in ('COMPLETED', 'FAILED', 'CANCELED')) as ended_seconds,
        (max(age_seconds) filter (where is_heartbeat) - min(age_seconds) filter (where is_heartbeat))
        / nullif(count(distinct case when is_heartbeat then event_minute end) - 1, 0) as gap_seconds
    from events
    where age_seconds <= 7200
    group by source_name, pipeline_id
),

second_gateways as (
    select * from gateways
    where silent_seconds <= 2 * gap_seconds and coalesce(ended_seconds > silent_seconds, true)
    qualify row_number() over (partition by source_name order by gap_seconds, pipeline_id) = 2
),

feeds as (
    select distinct
        sources.source_name,
        sources.status,
        sources.read_at,
        sources.newest_at,
        least(steady_weeks.gap_seconds, second_gateways.gap_seconds) as gap_seconds
    from sources
    left join steady_weeks on sources.source_name = steady_weeks.source_name
    left join second_gateways on sources.source_name = second_gateways.source_name
),

feeds_with_deadlines as (
    select
        *,
        -- A busy feed is known only up to its newest event. Waiting for the next one costs little.
        case
            when gap_seconds <= {{ lag_seconds }} then newest_at
            else {{ lakeflow_monitor.add_seconds('newest_at', 'gap_seconds') }}
        end as trusted_until,
        gap_seconds + greatest({{ lakeflow_monitor.threshold('feed_late_minutes') }} * 60, {{ lag_seconds }}) as limit_seconds
    from feeds
)

select
    source_name,
    read_at,
    newest_at,
    least({{ lakeflow_monitor.add_seconds('read_at', '-' ~ lag_seconds) }}, trusted_until) as observed_until,
    -- A feed that was late at its last reading stays so while it cannot be read.
    case
        when status not in ('removed', 'disabled') and {{ lakeflow_monitor.seconds_between('newest_at', 'read_at') }} > limit_seconds
            then limit_seconds
    end as missed_limit_seconds
from feeds_with_deadlines
