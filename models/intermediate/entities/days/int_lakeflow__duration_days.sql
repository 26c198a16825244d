-- One row per triggered pipeline, kind of refresh and UTC day: how long its unattended updates took to complete.
{{ config(materialized='ephemeral') }}

with work_done as (
    select
        pipeline_id,
        update_key,
        case when bool_or(is_recomputed) then 'recomputed ' when count(last_change_at) > 0 then '' end as work_kind
    from {{ ref('int_lakeflow__flow_facts') }}
    group by 1, 2
),

days as (
    select
        updates.pipeline_id,
        coalesce(work_done.work_kind, 'idle ') || updates.refresh_kind as refresh_kind,
        {{ lakeflow_monitor.day_number('updates.started_at') }} as day_number,
        {{ lakeflow_monitor.day_number('max(updates.observed_until)') }} as today,
        max(updates.ended_at) as last_at,
        count(*) as run_count,
        -- The wait for compute is the cloud's, and varies more than the work does.
        median(updates.duration_seconds - coalesce(updates.waiting_seconds, 0)) as median_seconds
    from {{ ref('int_lakeflow__updates') }} as updates
    left join work_done on updates.pipeline_id = work_done.pipeline_id and updates.update_id = work_done.update_key
    where
        updates.counts_for_health and updates.outcome = 'COMPLETED' and not updates.is_continuous and not updates.is_attended
        and {{ lakeflow_monitor.day_number('updates.started_at') }} >= {{ lakeflow_monitor.first_day_read('updates.observed_until') }}
    group by 1, 2, 3
),

days_with_wholeness as (
    select
        *,
        day_number < today
        or coalesce(run_count >= max(run_count) over like_days, false) as is_whole
    from days
    window like_days as (partition by pipeline_id, refresh_kind, day_number % 7 {{ lakeflow_monitor.over_the_past() }})
)

select
    'duration' as measure,
    pipeline_id,
    cast(null as string) as table_name,
    cast(null as string) as expectation_name,
    refresh_kind,
    day_number,
    last_at,
    is_whole,
    is_whole as may_be_high,
    median_seconds as figure,
    {{ lakeflow_monitor.threshold('duration_factor') }} as factor,
    {{ lakeflow_monitor.threshold('duration_margin_minutes') }} * 60 as margin,
    cast(null as double) as failed_count,
    cast(null as double) as checked_count,
    false as drops_rows
from days_with_wholeness
