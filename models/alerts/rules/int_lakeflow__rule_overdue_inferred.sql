-- One row per pipeline without a promise that has not succeeded for far longer than is usual for it.
select
    'overdue_inferred' as rule,
    'ticket' as severity,
    pipeline_id,
    cast(null as string) as table_name,
    '' as subject,
    cast(null as string) as update_id,
    overdue_at as since,
    overdue_reason as reason,
    waited_seconds as observed_value,
    allowed_seconds as threshold,
    'seconds' as unit,
    true as is_silence
from {{ ref('int_lakeflow__promise_status') }}
where is_overdue and table_name is null and kind = 'inferred'
