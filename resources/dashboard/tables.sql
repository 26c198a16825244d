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
order by
    case status when 'failed' then 1 when 'stalled' then 2 when 'overdue' then 3 when 'not_started' then 4 end asc nulls last,
    pipeline_name asc,
    table_name asc
