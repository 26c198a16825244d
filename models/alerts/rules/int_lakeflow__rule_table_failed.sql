-- One row per table whose flow has failed, or keeps failing. It alerts while its pipeline has not failed.
with tables as (
    select
        tables.*,
        diagnoses.first_step
    from {{ ref('int_lakeflow__table_status') }} as tables
    left join {{ ref('int_lakeflow__diagnoses') }} as diagnoses
        on diagnoses.kind = 'table' and tables.pipeline_id = diagnoses.pipeline_id and tables.table_name = diagnoses.subject
    where tables.is_watched and tables.status = 'failed'
)

select
    'table_failed' as rule,
    fault_severity as severity,
    is_broken and broken_table_count <= {{ lakeflow_monitor.threshold('table_pages') }} as may_alert,
    'table' as impairs,
    cast(null as int) as cause_rank,
    false as is_silence,
    false as may_follow_upstream,
    'degraded' as health,
    case when is_broken then 6 else 7 end as health_rank,
    'Table ' || table_name || ' has failed. ' || status_reason as health_reason,
    first_step,
    pipeline_id,
    table_name,
    table_name as subject,
    update_id,
    broken_at as since,
    status_reason as reason,
    silent_seconds as observed_value,
    cast(null as double) as threshold,
    'seconds' as unit
from tables
