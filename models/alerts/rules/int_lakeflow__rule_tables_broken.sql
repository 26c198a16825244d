-- One row per pipeline with so many stalled or failed tables that they are one fault.
select
    'tables_broken' as rule,
    case when bool_or(fault_severity = 'page') then 'page' else 'ticket' end as severity,
    pipeline_id,
    cast(null as string) as table_name,
    '' as subject,
    update_id,
    min(broken_at) as since,
    cast(count(*) as string) || ' tables are stalled or failed, among them ' || min(table_name) || '.'
    || coalesce(' ' || min_by(error_text, table_name) filter (where error_text is not null), '') as reason,
    count(*) as observed_value,
    {{ lakeflow_monitor.threshold('table_pages') }} as threshold,
    'tables' as unit,
    bool_and(status = 'stalled') as is_silence
from {{ ref('int_lakeflow__table_status') }}
where is_broken and broken_table_count > {{ lakeflow_monitor.threshold('table_pages') }}
group by pipeline_id, update_id
