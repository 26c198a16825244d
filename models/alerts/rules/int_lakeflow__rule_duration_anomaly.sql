-- One row per pipeline whose updates take far longer than they usually do.
select
    'duration_anomaly' as rule,
    'ticket' as severity,
    true as may_alert,
    'nothing' as impairs,
    cast(null as int) as cause_rank,
    false as is_silence,
    false as may_follow_upstream,
    cast(null as string) as failure_key,
    'degraded' as health,
    14 as health_rank,
    reason as health_reason,
    'Find the flow that has slowed in flow_runs, and look for an edit or a new runtime on the day that it began.' as first_step,
    pipeline_id,
    table_name,
    subject,
    cast(null as string) as update_id,
    since,
    reason,
    seen as observed_value,
    crossed_limit as threshold,
    'seconds' as unit
from {{ ref('int_lakeflow__known_anomalies') }}
where measure = 'duration'
