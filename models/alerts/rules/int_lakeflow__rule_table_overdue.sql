-- One row per table that has missed its own promise or rhythm, or one for a pipeline with many of them.
with overdue_tables as (
    select
        promises.*,
        count(*) over (partition by promises.pipeline_id, promises.severity)
        > {{ lakeflow_monitor.threshold('table_pages') }} as is_one_of_many
    from {{ ref('int_lakeflow__promise_status') }} as promises
    inner join {{ ref('int_lakeflow__table_status') }} as tables
        on promises.pipeline_id = tables.pipeline_id and promises.table_name = tables.table_name
    -- A broken table has its own alert, which is enough unless it is the lesser.
    where promises.is_overdue and not (tables.is_broken and (tables.fault_severity = 'page' or promises.severity = 'ticket'))
)

select
    'table_overdue' as rule,
    severity,
    pipeline_id,
    case when not is_one_of_many then min(table_name) end as table_name,
    case when is_one_of_many then severity else min(table_name) end as subject,
    cast(null as string) as update_id,
    min(overdue_at) as since,
    case when is_one_of_many then cast(count(*) as string) || ' tables are overdue, among them ' || min(table_name) || '. ' else '' end
    || min_by(overdue_reason, table_name) as reason,
    max(waited_seconds) as observed_value,
    min(allowed_seconds) as threshold,
    'seconds' as unit,
    true as is_silence
from overdue_tables
group by pipeline_id, severity, is_one_of_many, case when not is_one_of_many then overdue_tables.table_name end
