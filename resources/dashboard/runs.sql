select
    pipeline_name,
    owner,
    run_start_time as happened_at,
    run_status,
    trigger_cause,
    duration_minutes,
    total_rows_affected,
    error_message
from events_summary
order by run_start_time desc
