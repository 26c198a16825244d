-- One row per continuous pipeline whose update has ended, with none after it.
select
    'pipeline_down' as rule,
    case when is_excused_by_pause then 'ticket' else fault_severity end as severity,
    -- A deploy cancels one update, and starts the next a moment later.
    silent_seconds >= {{ lakeflow_monitor.threshold('restart_minutes') }} * 60 as may_alert,
    'pipeline' as impairs,
    2 as cause_rank,
    true as is_silence,
    false as may_follow_upstream,
    cast(null as string) as failure_key,
    'down' as health,
    2 as health_rank,
    stop_reason as health_reason,
    case
        when is_paused then 'Ask whoever paused its job whether it may run, and resume the job.'
        when is_stopped_by_hand then 'Ask whoever stopped it whether it may run, and start it again without a full refresh.'
        else 'Start it again without a full refresh, so that it goes on where it stopped.'
    end || ' Data that its source drops meanwhile is lost.' as first_step,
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
