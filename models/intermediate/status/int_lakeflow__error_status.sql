-- One row per pipeline and hour with events: its errors, and how many would be a spike.
{{ config(materialized='table') }}

with hours as (
    select
        hours.pipeline_id,
        hours.event_hour,
        cast({{ lakeflow_monitor.micros('hours.event_hour') }} / 3600000000 as bigint) as hour_number,
        {{ lakeflow_monitor.total('hours.event_count') }} as event_count,
        {{ lakeflow_monitor.total('hours.metrics_count') }} as metrics_count,
        {{ lakeflow_monitor.total('hours.warning_count') }} as warning_count,
        {{ lakeflow_monitor.total('hours.error_count') }} as error_count,
        -- The errors of a dry run are no spike, and must not raise the bar for one.
        {{ lakeflow_monitor.total('case when updates.is_dry_run then 0 else hours.error_count end') }} as real_error_count,
        {{ lakeflow_monitor.total('case when updates.is_dry_run then 0 else hours.stable_error_count end') }} as stable_error_count
    from {{ ref('int_lakeflow__update_hours') }} as hours
    left join {{ ref('int_lakeflow__update_facts') }} as updates
        on hours.pipeline_id = updates.pipeline_id and hours.update_key = updates.update_key
    -- Hours to come are listed. The clock's own hour holds only what has happened.
    where not hours.is_after_clock or hours.event_hour > {{ lakeflow_monitor.build_clock() }}
    group by hours.pipeline_id, hours.event_hour
),

-- A quiet hour has no row, so the sums are divided by the hours that passed, not by the rows.
hours_with_past_week as (
    select
        *,
        cast(greatest(least(hour_number - min(hour_number) over (partition by pipeline_id), 168), 1) as double) as past_hours,
        cast(coalesce(sum(real_error_count) over past_week, 0) as double) as past_errors,
        cast(coalesce(sum(real_error_count * real_error_count) over past_week, 0) as double) as past_squares
    from hours
    window past_week as (partition by pipeline_id order by hour_number range between 168 preceding and 1 preceding)
)

select
    pipeline_id,
    event_hour,
    event_count,
    metrics_count,
    warning_count,
    error_count,
    real_error_count,
    stable_error_count,
    past_errors / past_hours as usual_errors,
    cast(greatest(
        ceil({{ lakeflow_monitor.threshold('spike_errors') }}),
        floor(
            (
                past_errors
                + {{ lakeflow_monitor.threshold('spike_deviations') }}
                * sqrt(greatest(past_squares * past_hours - past_errors * past_errors, 0))
            )
            / past_hours
        ) + 1
    ) as bigint) as spike_threshold
from hours_with_past_week
