-- One row per pipeline whose updates take far longer than they usually do.
select
    'duration_anomaly' as rule,
    'ticket' as severity,
    pipeline_id,
    table_name,
    subject,
    cast(null as string) as update_id,
    since,
    reason,
    seen as observed_value,
    crossed_limit as threshold,
    'seconds' as unit,
    false as is_silence
from {{ ref('int_lakeflow__known_anomalies') }}
where measure = 'duration'
