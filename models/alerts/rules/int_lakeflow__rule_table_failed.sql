-- One row per table whose flow has failed, or keeps failing, while its pipeline has not.
select
    'table_failed' as rule,
    fault_severity as severity,
    pipeline_id,
    table_name,
    table_name as subject,
    update_id,
    broken_at as since,
    status_reason as reason,
    silent_seconds as observed_value,
    cast(null as double) as threshold,
    'seconds' as unit,
    false as is_silence
from {{ ref('int_lakeflow__table_status') }}
where is_broken and status = 'failed' and broken_table_count <= {{ lakeflow_monitor.threshold('table_pages') }}
