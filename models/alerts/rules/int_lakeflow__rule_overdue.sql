-- One row per pipeline that has missed its declared schedule or interval.
with broken_pipelines as (
    select distinct pipeline_id from {{ ref('int_lakeflow__table_status') }}
    where is_broken
)

select
    'overdue' as rule,
    promises.severity,
    promises.pipeline_id,
    cast(null as string) as table_name,
    '' as subject,
    cast(null as string) as update_id,
    promises.overdue_at as since,
    promises.overdue_reason as reason,
    promises.waited_seconds as observed_value,
    promises.allowed_seconds as threshold,
    'seconds' as unit,
    true as is_silence
from {{ ref('int_lakeflow__promise_status') }} as promises
left join broken_pipelines on promises.pipeline_id = broken_pipelines.pipeline_id
where
    promises.is_overdue and promises.table_name is null and promises.kind != 'inferred'
    -- A failed table has its own alert, which explains why a stream is silent.
    and not (promises.kind = 'silence' and broken_pipelines.pipeline_id is not null)
