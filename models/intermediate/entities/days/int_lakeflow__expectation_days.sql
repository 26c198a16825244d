-- One row per pipeline, table, expectation and UTC day on which it checked rows: the share of them that failed.
{{ config(materialized='ephemeral') }}

with days as (
    select
        hours.pipeline_id,
        flows.table_name,
        hours.expectation_name,
        not updates.is_continuous and (updates.is_full_refresh is true or updates.has_full_refresh_selection) as is_full_refresh,
        {{ lakeflow_monitor.day_number('case when updates.is_continuous then hours.event_hour else updates.started_at end') }}
            as day_number,
        {{ lakeflow_monitor.day_number('max(updates.observed_until)') }} as today,
        max(hours.last_event_at) as last_at,
        count(distinct case when not updates.is_continuous and flows.has_finished then updates.update_id end) as run_count,
        sum(cast(coalesce(hours.failed_records, 0) as double)) as failed_count,
        sum(cast(coalesce(hours.failed_records, 0) + coalesce(hours.passed_records, 0) as double)) as checked_count,
        sum(cast(coalesce(hours.rows_dropped, 0) as double)) as dropped_count
    from {{ ref('int_lakeflow__expectation_hours') }} as hours
    inner join {{ ref('int_lakeflow__updates') }} as updates
        on hours.pipeline_id = updates.pipeline_id and hours.update_key = updates.update_id
    inner join {{ ref('int_lakeflow__flow_runs') }} as flows
        on hours.pipeline_id = flows.pipeline_id and hours.update_key = flows.update_key and hours.flow_key = flows.flow_key
    where
        updates.counts_for_health and not updates.is_attended and not hours.is_after_clock
        and {{ lakeflow_monitor.day_number('hours.event_hour') }} >= {{ lakeflow_monitor.first_day_read('updates.observed_until') }}
    group by 1, 2, 3, 4, 5
),

days_with_usual_sizes as (
    select
        *,
        max(run_count) over like_days as most_runs,
        {{ lakeflow_monitor.moving_median('checked_count') }} over like_days as usual_count
    from days
    where checked_count > 0
    window like_days as (
        partition by pipeline_id, table_name, expectation_name, is_full_refresh, day_number % 7
        {{ lakeflow_monitor.over_the_past() }}
    )
),

days_with_wholeness as (
    select
        *,
        day_number < today or coalesce(run_count >= nullif(most_runs, 0), false) as is_whole
    from days_with_usual_sizes
)

select
    'expectation' as measure,
    pipeline_id,
    table_name,
    expectation_name,
    case when is_full_refresh then 'full ' else '' end as refresh_kind,
    day_number,
    last_at,
    is_whole,
    -- A few rows can all fail by chance.
    failed_count >= {{ lakeflow_monitor.threshold('expectation_failures') }} as may_be_high,
    -- Odds, since a share of a half cannot triple. They end at 100. Until the day is whole, its failures count against
    -- a usual day's rows, so that one odd hour is no verdict.
    failed_count / (1.01e0 * case when is_whole then checked_count else greatest(checked_count, usual_count) end - failed_count) as figure,
    {{ lakeflow_monitor.threshold('expectation_factor') }} as factor,
    {{ lakeflow_monitor.threshold('expectation_margin_share') }} as margin,
    failed_count,
    checked_count,
    dropped_count >= failed_count as drops_rows
from days_with_wholeness
