-- One row per continuous pipeline whose update has ended, with none after it.
select
    'pipeline_down' as rule,
    fault_severity as severity,
    -- A deploy cancels one update, and starts the next a moment later.
    silent_seconds >= {{ lakeflow_monitor.threshold('restart_minutes') }} * 60 as may_alert,
    'pipeline' as impairs,
    2 as cause_rank,
    true as is_silence,
    false as may_follow_upstream,
    'down' as health,
    2 as health_rank,
    stop_reason as health_reason,
    cast(null as string) as first_step,
    pipeline_id,
    cast(null as string) as table_name,
    '' as subject,
    update_id,
    down_at as since,
    stop_reason as reason,
    silent_seconds as observed_value,
    {{ lakeflow_monitor.threshold('restart_minutes') }} * 60 as threshold,
    'seconds' as unit
from {{ ref('int_lakeflow__pipeline_status') }}
where is_down and not is_gateway
