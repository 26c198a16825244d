-- One row per pipeline with so many stalled or failed tables that they are one fault. The tables give its health.
with tables as (
    select
        tables.*,
        diagnoses.first_step as diagnosed_step,
        row_number() over (partition by tables.pipeline_id order by tables.broken_at, tables.table_name) as broken_number
    from {{ ref('int_lakeflow__table_status') }} as tables
    left join {{ ref('int_lakeflow__diagnoses') }} as diagnoses
        on diagnoses.kind = 'table' and tables.pipeline_id = diagnoses.pipeline_id and tables.table_name = diagnoses.subject
    where tables.is_broken and tables.broken_table_count > {{ lakeflow_monitor.threshold('table_pages') }}
)

select
    'tables_broken' as rule,
    case when bool_or(fault_severity = 'page') then 'page' else 'ticket' end as severity,
    true as may_alert,
    'pipeline' as impairs,
    cast(null as int) as cause_rank,
    bool_and(status = 'stalled') as is_silence,
    false as may_follow_upstream,
    {{ lakeflow_monitor.max_by("case when status = 'failed' then table_name end", 'broken_number') }} as failure_key,
    cast(null as string) as health,
    cast(null as int) as health_rank,
    cast(null as string) as health_reason,
    case
        when bool_and(status = 'stalled') then 'Check that the database is up and still captures changes, and then restart the gateway.'
        else coalesce(
            {{ lakeflow_monitor.min_by('diagnosed_step', 'case when error_text is not null then table_name end') }},
            'Look in table_progress for the error that the tables share, fix it, and restart the pipeline without a full refresh.'
        )
    end || {{ lakeflow_monitor.retention_warning('bool_or(is_gateway)') }} as first_step,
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
from tables
group by pipeline_id, update_id
