-- One row per materialized view whose last refreshes in a week all recomputed it in full.
with recent_refreshes as (
    select
        refreshes.*,
        row_number() over (
            partition by refreshes.pipeline_id, refreshes.table_name order by refreshes.planned_at desc, refreshes.event_id desc
        ) as age
    from {{ ref('int_lakeflow__refreshes') }} as refreshes
    inner join {{ ref('int_lakeflow__pipeline_status') }} as pipelines on refreshes.pipeline_id = pipelines.pipeline_id
    inner join {{ ref('int_lakeflow__updates') }} as updates
        on refreshes.pipeline_id = updates.pipeline_id and refreshes.update_id = updates.update_id
    where
        pipelines.is_watched
        and refreshes.technique != 'NO_OP'
        and {{ lakeflow_monitor.seconds_between('refreshes.planned_at', 'pipelines.observed_until') }}
        < {{ lakeflow_monitor.threshold('recompute_days') }} * 86400
        and refreshes.planned_at <= pipelines.observed_until
        and updates.counts_for_health and not updates.is_development and updates.is_full_refresh is not true
        -- Classic compute always recomputes.
        and updates.compute_type is distinct from 'Classic'
)

select
    'full_recompute' as rule,
    'ticket' as severity,
    true as may_alert,
    'nothing' as impairs,
    cast(null as int) as cause_rank,
    false as is_silence,
    false as may_follow_upstream,
    cast(null as string) as failure_key,
    cast(null as string) as health,
    cast(null as int) as health_rank,
    cast(null as string) as health_reason,
    'See in mv_refreshes why it cannot refresh incrementally, and change its query or its sources to allow that.' as first_step,
    pipeline_id,
    table_name,
    table_name as subject,
    cast(null as string) as update_id,
    min(planned_at) as since,
    'Its last ' || cast(count(*) as string) || ' refreshes recomputed it in full'
    || coalesce(': ' || max(case when age = 1 then reason end), '') || '.' as reason,
    count(*) as observed_value,
    {{ lakeflow_monitor.threshold('full_recomputes') }} as threshold,
    'refreshes' as unit
from recent_refreshes
where age <= {{ lakeflow_monitor.threshold('full_recomputes') }} and is_full_recompute
group by pipeline_id, table_name
having count(*) >= {{ lakeflow_monitor.threshold('full_recomputes') }}
