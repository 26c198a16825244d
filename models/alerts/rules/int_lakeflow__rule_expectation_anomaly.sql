-- One row per expectation that fails a far larger share of its rows than it usually does.
select
    'expectation_anomaly' as rule,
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
    'See in expectation_results when it began, and ask the owner of the source what changed then.' as first_step,
    pipeline_id,
    table_name,
    subject,
    cast(null as string) as update_id,
    since,
    reason,
    seen as observed_value,
    crossed_limit as threshold,
    'share' as unit
from {{ ref('int_lakeflow__known_anomalies') }}
where measure = 'expectation'
