-- One row per pipeline and hour with events.
{{ config(materialized='table') }}
{% set past_week = 'partition by pipeline_id order by hour_number range between 168 preceding and 1 preceding' %}

with endings as (
    select
        pipeline_id,
        {{ lakeflow_monitor.utc_hour('ended_at') }} as event_hour,
        count(*) as updates_ended,
        count(*) filter (where outcome = 'COMPLETED') as updates_completed,
        count(*) filter (where outcome = 'FAILED') as updates_failed
    from {{ ref('int_lakeflow__updates') }}
    where is_real and ended_at is not null
    group by 1, 2
),

hours as (
    select
        *,
        cast({{ lakeflow_monitor.micros('event_hour') }} / 3600000000 as bigint) as hour_number
    from {{ ref('int_lakeflow__pipeline_hours') }}
),

-- A quiet hour has no row, so the sums are divided by the hours that passed, not by the rows.
weeks as (
    select
        *,
        cast(greatest(least(hour_number - min(hour_number) over (partition by pipeline_id), 168), 1) as double) as past_hours,
        cast(coalesce(sum(error_count) over ({{ past_week }}), 0) as double) as past_errors,
        cast(coalesce(sum(error_count * error_count) over ({{ past_week }}), 0) as double) as past_squares
    from hours
),

bars as (
    select
        *,
        past_errors / past_hours as usual_errors,
        cast(greatest(
            ceil({{ lakeflow_monitor.threshold('spike_errors') }}),
            floor(
                (
                    past_errors
                    + {{ lakeflow_monitor.threshold('spike_deviations') }} * sqrt(past_squares * past_hours - past_errors * past_errors)
                )
                / past_hours
            ) + 1
        ) as bigint) as spike_threshold
    from weeks
)

select
    bars.pipeline_id,
    pipelines.pipeline_name,
    bars.event_hour,
    bars.event_count,
    bars.metrics_count,
    bars.error_count,
    bars.stable_error_count,
    bars.warning_count,
    {{ lakeflow_monitor.share('bars.error_count', 'bars.event_count - bars.metrics_count') }} as error_rate,
    coalesce(endings.updates_ended, 0) as updates_ended,
    coalesce(endings.updates_completed, 0) as updates_completed,
    coalesce(endings.updates_failed, 0) as updates_failed,
    {{ lakeflow_monitor.share('endings.updates_failed', 'endings.updates_completed + endings.updates_failed') }} as failure_rate,
    bars.usual_errors,
    bars.spike_threshold,
    bars.error_count >= bars.spike_threshold as is_spike,
    pipelines.owner
from bars
inner join {{ ref('int_lakeflow__pipelines') }} as pipelines on bars.pipeline_id = pipelines.pipeline_id
left join endings on bars.pipeline_id = endings.pipeline_id and bars.event_hour = endings.event_hour
