-- One row per table that moves far fewer or far more rows than it usually does.
select
    'volume_anomaly' as rule,
    'ticket' as severity,
    true as may_alert,
    'nothing' as impairs,
    cast(null as int) as cause_rank,
    false as is_silence,
    seen < crossed_limit as may_follow_upstream,
    cast(null as string) as failure_key,
    'degraded' as health,
    14 as health_rank,
    reason as health_reason,
    case
        when seen < crossed_limit then 'Compare its days in table_volumes, and ask the owner of the source whether it sent everything.'
        else 'Compare its days in table_volumes, and check the table for rows that were loaded twice.'
    end as first_step,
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
