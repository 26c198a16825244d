-- Every update, newest first.
select
    pipeline_name,
    update_id,
    run_status,
    trigger_cause,
    run_start_time,
    duration_seconds,
    tables_processed,
    total_rows_affected,
    error_message
from {{ ref('events_summary') }}
order by run_start_time desc, update_id asc
