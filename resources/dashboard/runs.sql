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
where
    coalesce(run_end_time, run_start_time) >= current_timestamp() - interval 30 days
    -- A continuous update may have been running for longer.
    or (is_continuous and run_end_time is null and not is_abandoned)
order by run_start_time desc
