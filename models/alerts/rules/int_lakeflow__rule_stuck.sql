-- One row per update that has run, or been starting, far longer than it should.
select
    'stuck' as rule,
    fault_severity as severity,
    pipeline_id,
    cast(null as string) as table_name,
    update_id as subject,
    update_id,
    stuck_at as since,
    stuck_reason as reason,
    run_seconds as observed_value,
    run_limit_seconds as threshold,
    'seconds' as unit,
    true as is_silence
from {{ ref('int_lakeflow__pipeline_status') }}
where is_stuck
