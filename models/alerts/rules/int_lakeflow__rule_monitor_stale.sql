-- Always one row, dated to when the monitor will be stale. The view alerts shows it from then on.
select
    'monitor_stale' as rule,
    'page' as severity,
    true as may_alert,
    'monitor' as impairs,
    cast(null as int) as cause_rank,
    false as is_silence,
    false as may_follow_upstream,
    cast(null as string) as failure_key,
    cast(null as string) as health,
    cast(null as int) as health_rank,
    cast(null as string) as health_reason,
    'Open the last run of the job that builds the monitor, fix what stopped it, and run it again.' as first_step,
    cast(null as string) as pipeline_id,
    cast(null as string) as table_name,
    '' as subject,
    cast(null as string) as update_id,
    {{ lakeflow_monitor.add_seconds('max(last_read_at)', lakeflow_monitor.setting('stale_minutes') * 60) }} as since,
    'The monitor has stopped building, so the other alerts are out of date.' as reason,
    cast(null as double) as observed_value,
    {{ lakeflow_monitor.threshold('stale_minutes') }} * 60 as threshold,
    'seconds' as unit
from {{ ref('int_lakeflow__collection_state') }}
where status != 'removed'
