-- One row per table that has missed its own promise or rhythm, and one for a pipeline with many of them, which alerts for them.
with overdue_tables as (
    select
        overdue.*,
        case
            when overdue.kind = 'silence'
                then 'Check whether the source of the table is sending data. If it is, restart the pipeline without a full refresh.'
            else 'Check that the job that should refresh the table still runs and selects it. Then refresh the table, but not in full.'
        end as first_step,
        -- A broken table has its own alert, which is enough unless it is the lesser.
        not tables.is_broken or (tables.fault_severity = 'ticket' and overdue.severity = 'page') as needs_alert
    from {{ ref('int_lakeflow__overdue_tables') }} as overdue
    inner join {{ ref('int_lakeflow__table_status') }} as tables
        on overdue.pipeline_id = tables.pipeline_id and overdue.table_name = tables.table_name
),

crowds as (
    select
        pipeline_id,
        severity,
        min(overdue_at) as overdue_at,
        cast(count(*) as string) || ' tables are overdue, among them ' || min(table_name) || '. '
        || min_by(overdue_reason, table_name) as overdue_reason,
        min_by(first_step, table_name) as first_step,
        max(waited_seconds) as waited_seconds,
        min(allowed_seconds) as allowed_seconds
    from overdue_tables
    where needs_alert
    group by pipeline_id, severity
    having count(*) > {{ lakeflow_monitor.threshold('table_pages') }}
),

faults as (
    select
        tables.pipeline_id,
        tables.table_name,
        tables.severity,
        tables.overdue_at,
        tables.overdue_reason,
        tables.first_step,
        tables.waited_seconds,
        tables.allowed_seconds,
        tables.needs_alert and crowds.pipeline_id is null as may_alert
    from overdue_tables as tables
    left join crowds on tables.pipeline_id = crowds.pipeline_id and tables.severity = crowds.severity
    union all
    select
        pipeline_id,
        cast(null as string) as table_name,
        severity,
        overdue_at,
        overdue_reason,
        first_step,
        waited_seconds,
        allowed_seconds,
        true as may_alert
    from crowds
)

select
    'table_overdue' as rule,
    severity,
    may_alert,
    'table' as impairs,
    7 as cause_rank,
    true as is_silence,
    true as may_follow_upstream,
    cast(null as string) as failure_key,
    case when table_name is not null then 'degraded' end as health,
    8 as health_rank,
    'Table ' || table_name || ' is overdue. ' || overdue_reason as health_reason,
    first_step,
    pipeline_id,
    table_name,
    coalesce(table_name, severity) as subject,
    cast(null as string) as update_id,
    overdue_at as since,
    overdue_reason as reason,
    waited_seconds as observed_value,
    allowed_seconds as threshold,
    'seconds' as unit
from faults
