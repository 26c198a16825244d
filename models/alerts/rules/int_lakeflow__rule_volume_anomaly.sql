-- One row per table that moves far fewer or far more rows than it usually does.
select
    'volume_anomaly' as rule,
    'ticket' as severity,
    pipeline_id,
    table_name,
    subject,
    cast(null as string) as update_id,
    since,
    reason,
    seen as observed_value,
    crossed_limit as threshold,
    'rows' as unit,
    false as is_silence
from {{ ref('int_lakeflow__known_anomalies') }}
where measure = 'volume'
