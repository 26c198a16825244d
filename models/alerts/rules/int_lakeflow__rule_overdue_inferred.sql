-- One row per pipeline without a declared interval that has not succeeded for far longer than is usual for it.
select
    'overdue_inferred' as rule,
    'ticket' as severity,
    pipeline_id,
    cast(null as string) as table_name,
    '' as subject,
    cast(null as string) as update_id,
    overdue_at as since,
    overdue_reason as reason,
    seconds_without_success as observed_value,
    success_limit_seconds as threshold,
    'seconds' as unit,
    true as is_silence
from {{ ref('int_lakeflow__pipeline_status') }}
where is_overdue and expected_interval_seconds is null
