select
    pipeline_name,
    owner,
    due_at as happened_at,
    deadline_at
from missed_runs
where due_at >= current_timestamp() - interval 30 days
order by due_at desc
