-- One row per pipeline with so many stalled or failed tables that they are one fault. The tables give its health.
select
    'tables_broken' as rule,
    case when bool_or(fault_severity = 'page') then 'page' else 'ticket' end as severity,
    true as may_alert,
    'pipeline' as impairs,
    cast(null as int) as cause_rank,
    bool_and(status = 'stalled') as is_silence,
    false as may_follow_upstream,
    cast(null as string) as health,
    cast(null as int) as health_rank,
    cast(null as string) as health_reason,
    cast(null as string) as first_step,
    pipeline_id,
    cast(null as string) as table_name,
    '' as subject,
    update_id,
    min(broken_at) as since,
    cast(count(*) as string) || ' tables are stalled or failed, among them ' || min(table_name) || '.'
    || coalesce(' ' || min_by(error_text, table_name) filter (where error_text is not null), '') as reason,
    count(*) as observed_value,
    {{ lakeflow_monitor.threshold('table_pages') }} as threshold,
    'tables' as unit
from {{ ref('int_lakeflow__table_status') }}
where is_broken and broken_table_count > {{ lakeflow_monitor.threshold('table_pages') }}
group by pipeline_id, update_id
