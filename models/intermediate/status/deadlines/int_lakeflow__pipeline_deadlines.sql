-- One row per pipeline with a promise or a rhythm: is it overdue?
select
    pipeline_id,
    kind,
    severity,
    last_due_at,
    next_due_at,
    is_overdue,
    overdue_at,
    waited_seconds,
    allowed_seconds,
    overdue_reason
from {{ ref('int_lakeflow__deadlines') }}
where table_name is null
