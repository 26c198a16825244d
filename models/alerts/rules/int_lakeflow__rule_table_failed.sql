-- One row per table whose flow has failed on a live gateway.
select
    'table_failed' as rule,
    fault_severity as severity,
    pipeline_id,
    table_name,
    table_name as subject,
    update_id,
    broken_at as since,
    left(status_reason, 1000) as reason,
    silent_seconds as observed_value,
    cast(null as double) as threshold,
    'seconds' as unit,
    false as is_silence
from {{ ref('int_lakeflow__table_status') }}
where is_broken and status = 'failed' and broken_table_count <= {{ lakeflow_monitor.threshold('table_pages') }}
