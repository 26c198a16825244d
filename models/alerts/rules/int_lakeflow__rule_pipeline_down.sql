-- One row per continuous pipeline whose update has ended, with none after it.
select
    'pipeline_down' as rule,
    fault_severity as severity,
    pipeline_id,
    cast(null as string) as table_name,
    '' as subject,
    update_id,
    down_at as since,
    down_reason as reason,
    silent_seconds as observed_value,
    {{ lakeflow_monitor.threshold('restart_minutes') }} * 60 as threshold,
    'seconds' as unit,
    true as is_silence
from {{ ref('int_lakeflow__pipeline_status') }}
-- A deploy cancels one update, and starts the next a moment later.
where is_down and not is_gateway and silent_seconds >= {{ lakeflow_monitor.threshold('restart_minutes') }} * 60
