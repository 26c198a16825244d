-- One row per pipeline without a promise that has not succeeded for far longer than is usual for it.
select
    'overdue_inferred' as rule,
    severity,
    true as may_alert,
    'pipeline' as impairs,
    6 as cause_rank,
    true as is_silence,
    true as may_follow_upstream,
    cast(null as string) as failure_key,
    'overdue' as health,
    4 as health_rank,
    overdue_reason as health_reason,
    'If it should still run, check its job, and give it a schedule in the settings. If not, set retired there.' as first_step,
    pipeline_id,
    cast(null as string) as table_name,
    '' as subject,
    cast(null as string) as update_id,
    overdue_at as since,
    overdue_reason as reason,
    waited_seconds as observed_value,
    allowed_seconds as threshold,
    'seconds' as unit
from {{ ref('int_lakeflow__pipeline_deadlines') }}
where is_overdue and kind = 'inferred'
