-- One row per table that has missed a promise or a rhythm of its own.
select
    pipeline_id,
    table_name,
    kind,
    severity,
    overdue_at,
    waited_seconds,
    allowed_seconds,
    overdue_reason
from {{ ref('int_lakeflow__deadlines') }}
where is_overdue and table_name is not null
