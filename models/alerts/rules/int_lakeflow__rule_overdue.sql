-- One row per pipeline that has missed its declared schedule or interval.
with with_broken_tables as (
    select distinct pipeline_id from {{ ref('int_lakeflow__table_status') }}
    where is_broken
)

select
    'overdue' as rule,
    promises.severity,
    true as may_alert,
    'pipeline' as impairs,
    4 as cause_rank,
    true as is_silence,
    true as may_follow_upstream,
    'overdue' as health,
    4 as health_rank,
    promises.overdue_reason as health_reason,
    cast(null as string) as first_step,
    promises.pipeline_id,
    cast(null as string) as table_name,
    '' as subject,
    cast(null as string) as update_id,
    promises.overdue_at as since,
    promises.overdue_reason as reason,
    promises.waited_seconds as observed_value,
    promises.allowed_seconds as threshold,
    'seconds' as unit
from {{ ref('int_lakeflow__pipeline_deadlines') }} as promises
left join with_broken_tables on promises.pipeline_id = with_broken_tables.pipeline_id
where
    promises.is_overdue and promises.kind != 'inferred'
    -- A failed table has its own alert, which explains why a stream is silent.
    and not (promises.kind = 'silence' and with_broken_tables.pipeline_id is not null)
