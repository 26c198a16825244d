-- One row per triggered pipeline, kind of refresh and UTC day: how long its unattended updates took to complete.
{{ config(materialized='ephemeral') }}

with days as (
    select
        pipeline_id,
        refresh_kind,
        {{ lakeflow_monitor.day_number('started_at') }} as day_number,
        {{ lakeflow_monitor.day_number('max(observed_until)') }} as today,
        max(ended_at) as last_at,
        count(*) as run_count,
        -- The wait for compute is the cloud's, and varies more than the work does.
        median(duration_seconds - coalesce(waiting_seconds, 0)) as median_seconds
    from {{ ref('int_lakeflow__updates') }}
    where
        counts_for_health and outcome = 'COMPLETED' and not is_continuous and not is_attended
        and {{ lakeflow_monitor.day_number('started_at') }} >= {{ lakeflow_monitor.first_day_read('observed_until') }}
    group by 1, 2, 3
)

select
    pipeline_id,
    refresh_kind,
    day_number,
    last_at,
    median_seconds,
    day_number < today or coalesce(
        run_count >= max(run_count) over (partition by pipeline_id, refresh_kind, day_number % 7 {{ lakeflow_monitor.over_the_past() }}),
        false
    ) as is_whole
from days
