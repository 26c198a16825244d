-- One row per expectation that fails a far larger share of its rows than it usually does.
select
    'expectation_anomaly' as rule,
    'ticket' as severity,
    pipeline_id,
    table_name,
    subject,
    cast(null as string) as update_id,
    since,
    reason,
    seen as observed_value,
    crossed_limit as threshold,
    'share' as unit,
    false as is_silence
from {{ ref('int_lakeflow__known_anomalies') }}
where measure = 'expectation'
