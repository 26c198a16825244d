-- One row per gateway whose update has ended with none after it, or whose tables have all gone silent.
with gateways as (
    select
        *,
        coalesce(
            stop_reason,
            'No heartbeat for ' || {{ lakeflow_monitor.duration_text('silent_seconds') }}
            || '; one is due every ' || cast(heartbeat_seconds as string) || ' s.'
        ) as reason
    from {{ ref('int_lakeflow__pipeline_status') }}
    where is_down and is_gateway
)

select
    'gateway_down' as rule,
    fault_severity as severity,
    -- A deploy cancels one update, and starts the next a moment later.
    is_live or silent_seconds >= {{ lakeflow_monitor.threshold('restart_minutes') }} * 60 as may_alert,
    'pipeline' as impairs,
    2 as cause_rank,
    true as is_silence,
    false as may_follow_upstream,
    cast(null as string) as failure_key,
    'down' as health,
    2 as health_rank,
    reason as health_reason,
    case
        when is_live then 'Check that the gateway can reach its database, and restart it if it stays silent.'
        when is_stopped_by_hand then 'Ask whoever stopped the gateway whether it may run, and start it again.'
        else 'Start the gateway again.'
    end || {{ lakeflow_monitor.retention_warning() }} as first_step,
    pipeline_id,
    cast(null as string) as table_name,
    '' as subject,
    update_id,
    down_at as since,
    reason,
    silent_seconds as observed_value,
    case when is_live then silence_limit_seconds else {{ lakeflow_monitor.threshold('restart_minutes') }} * 60 end as threshold,
    'seconds' as unit
from gateways
