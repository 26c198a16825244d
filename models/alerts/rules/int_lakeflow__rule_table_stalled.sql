-- One row per table that has gone silent while its gateway goes on reporting.
select
    'table_stalled' as rule,
    fault_severity as severity,
    pipeline_id,
    table_name,
    table_name as subject,
    update_id,
    broken_at as since,
    status_reason as reason,
    silent_seconds as observed_value,
    silence_limit_seconds as threshold,
    'seconds' as unit,
    true as is_silence
from {{ ref('int_lakeflow__table_status') }}
where is_broken and status = 'stalled' and broken_table_count <= {{ lakeflow_monitor.threshold('table_pages') }}
