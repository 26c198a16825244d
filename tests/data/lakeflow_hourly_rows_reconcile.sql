-- Audit: the hourly and daily views add up to each table's totals.
{{ config(tags=['lakeflow_audit']) }}

with totals as (
    select
        pipeline_id,
        table_name,
        coalesce(rows_output, 0) + coalesce(rows_upserted, 0) + coalesce(rows_deleted, 0) as row_count
    from {{ ref('table_progress') }}
    union all
    select
        pipeline_id,
        table_name,
        -rows_affected as row_count
    from {{ ref('dropped_rows_daily') }}
)

select
    pipeline_id,
    table_name
from totals
where {{ lakeflow_monitor.is_asked_for('audit') | lower }}
group by pipeline_id, table_name
having sum(row_count) != 0
