-- One row per table that moves far fewer or far more rows than it usually does.
select
    'volume_anomaly' as rule,
    'ticket' as severity,
    true as may_alert,
    'nothing' as impairs,
    cast(null as int) as cause_rank,
    false as is_silence,
    seen < crossed_limit as may_follow_upstream,
    'degraded' as health,
    14 as health_rank,
    reason as health_reason,
    cast(null as string) as first_step,
    pipeline_id,
    table_name,
    subject,
    cast(null as string) as update_id,
    since,
    reason,
    seen as observed_value,
    crossed_limit as threshold,
    'rows' as unit
from {{ ref('int_lakeflow__known_anomalies') }}
where measure = 'volume'
