-- One row per table that has gone silent. It alerts while its gateway goes on reporting.
select
    'table_stalled' as rule,
    fault_severity as severity,
    is_broken and broken_table_count <= {{ lakeflow_monitor.threshold('table_pages') }} as may_alert,
    'table' as impairs,
    cast(null as int) as cause_rank,
    true as is_silence,
    false as may_follow_upstream,
    cast(null as string) as failure_key,
    'degraded' as health,
    case when is_broken then 6 else 7 end as health_rank,
    'Table ' || table_name || ' is stalled. ' || status_reason as health_reason,
    case
        when phase = 'snapshot'
            then 'Look for a lock on the table in the database before you restart the gateway, which can start its snapshot over.'
        else 'Check that the database still has the table, with change capture on, and then restart the gateway.'
    end || {{ lakeflow_monitor.retention_warning() }} as first_step,
    pipeline_id,
    table_name,
    table_name as subject,
    update_id,
    broken_at as since,
    status_reason as reason,
    silent_seconds as observed_value,
    silence_limit_seconds as threshold,
    'seconds' as unit
from {{ ref('int_lakeflow__table_status') }}
where is_watched and status = 'stalled'
