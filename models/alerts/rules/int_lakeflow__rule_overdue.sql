-- One row per pipeline that has not succeeded within its declared interval.
select
    'overdue' as rule,
    fault_severity as severity,
    pipeline_id,
    cast(null as string) as table_name,
    '' as subject,
    cast(null as string) as update_id,
    coalesce(overdue_at, observed_until) as since,
    overdue_reason as reason,
    seconds_without_success as observed_value,
    success_limit_seconds as threshold,
    'seconds' as unit,
    true as is_silence
from {{ ref('int_lakeflow__pipeline_status') }}
where is_overdue and expected_interval_seconds is not null
