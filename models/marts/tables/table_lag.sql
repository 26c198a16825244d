-- One row per pipeline and table that reports a backlog or a latency: how far behind is it now?
select
    pipeline_id,
    table_name,
    phase,
    backlog_bytes,
    backlog_records,
    backlog_files,
    backlog_seconds,
    latency_seconds,
    batch_seconds,
    source_changed_at,
    measured_at
from {{ ref('int_lakeflow__tables') }}
where measured_at is not null and is_current
