-- The days of each table add up to its flow runs.
{{ lakeflow_monitor.audit_only() }}

with run_totals as (
    select
        pipeline_id,
        table_name,
        sum(cast(coalesce(rows_output, 0) + coalesce(rows_upserted, 0) + coalesce(rows_deleted, 0) as decimal(38, 0))) as row_count
    from {{ lakeflow_monitor.upstream('int_lakeflow__flow_runs') }}
    where table_name is not null and counts_for_tables
    group by pipeline_id, table_name
),

day_totals as (
    select
        pipeline_id,
        table_name,
        sum(cast(rows_affected as decimal(38, 0))) as row_count
    from {{ ref('lakeflow_monitor', 'dropped_rows_daily') }}
    group by pipeline_id, table_name
)

select
    run_totals.pipeline_id,
    run_totals.table_name,
    'days have the rows of their flow runs' as failed_check
from run_totals
left join day_totals on run_totals.pipeline_id = day_totals.pipeline_id and run_totals.table_name = day_totals.table_name
where run_totals.row_count != coalesce(day_totals.row_count, 0)
