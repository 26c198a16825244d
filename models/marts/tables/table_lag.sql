-- One row per pipeline and table that has a backlog or a latency: how far behind is it now?
{{ config(grants=lakeflow_monitor.grants()) }}

select
    tables.pipeline_id,
    tables.table_name,
    tables.phase,
    tables.backlog_bytes,
    tables.backlog_records,
    tables.backlog_files,
    tables.backlog_seconds,
    tables.latency_seconds,
    tables.batch_seconds,
    tables.source_changed_at,
    tables.measured_at,
    pipelines.pipeline_name,
    pipelines.owner
from {{ ref('int_lakeflow__tables') }} as tables
left join {{ ref('int_lakeflow__pipelines') }} as pipelines on tables.pipeline_id = pipelines.pipeline_id
where
    tables.is_current and tables.is_table
    and coalesce(
        tables.backlog_bytes, tables.backlog_records, tables.backlog_files, tables.backlog_seconds,
        tables.latency_seconds, tables.batch_seconds
    ) is not null
