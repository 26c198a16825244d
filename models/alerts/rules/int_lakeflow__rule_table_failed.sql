-- One row per table whose flow has failed, or keeps failing. It alerts while its pipeline has not failed.
with tables as (
    select
        tables.*,
        diagnoses.first_step as diagnosed_step,
        opened.alert_id is not null as has_paged
    from {{ ref('int_lakeflow__table_status') }} as tables
    left join {{ ref('int_lakeflow__diagnoses') }} as diagnoses
        on diagnoses.kind = 'table' and tables.pipeline_id = diagnoses.pipeline_id and tables.table_name = diagnoses.subject
    left join {{ ref('int_lakeflow__open_alerts') }} as opened
        on
            opened.rule = 'table_failed' and opened.severity = 'page'
            and tables.pipeline_id = opened.pipeline_id and tables.table_name = opened.table_name
    where tables.is_watched and tables.status = 'failed'
)

select
    'table_failed' as rule,
    fault_severity as severity,
    -- The first table to fail keeps its page when the others follow.
    is_broken and (has_paged or broken_table_count <= {{ lakeflow_monitor.threshold('table_pages') }}) as may_alert,
    'table' as impairs,
    cast(null as int) as cause_rank,
    false as is_silence,
    false as may_follow_upstream,
    table_name as failure_key,
    'degraded' as health,
    case when is_broken then 6 else 7 end as health_rank,
    'Table ' || table_name || ' has failed. ' || status_reason as health_reason,
    coalesce(diagnosed_step, 'Open the update and fix the error of this table, then restart the pipeline without a full refresh.')
    || {{ lakeflow_monitor.retention_warning('is_gateway') }} as first_step,
    pipeline_id,
    table_name,
    table_name as subject,
    update_id,
    broken_at as since,
    status_reason as reason,
    silent_seconds as observed_value,
    cast(null as double) as threshold,
    'seconds' as unit
from tables
