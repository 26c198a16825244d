select
    pipeline_name,
    owner,
    table_name,
    phase,
    status,
    status_reason,
    snapshot_percent,
    latency_seconds,
    last_change_at
from table_progress
order by status in ('failed', 'stalled', 'overdue', 'not_started') desc, pipeline_name asc, table_name asc
