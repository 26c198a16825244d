-- Each gateway table, with its rows of the last 24 hours.
with recent as (
    select
        hours.pipeline_id,
        hours.table_name,
        {{ lakeflow_monitor.total('hours.rows_affected') }} as row_count
    from {{ ref('table_throughput') }} as hours
    inner join {{ ref('run_health') }} as gateways on hours.pipeline_id = gateways.pipeline_id and gateways.is_gateway
    where hours.event_hour > {{ lakeflow_monitor.add_seconds('gateways.observed_until', -86400) }}
    group by hours.pipeline_id, hours.table_name
)

select
    tables.pipeline_id,
    coalesce(tables.pipeline_name, tables.pipeline_id) as pipeline,
    tables.table_name,
    tables.phase,
    tables.status,
    coalesce(recent.row_count, 0) as row_count,
    tables.snapshot_percent,
    tables.snapshot_attempts,
    tables.latency_seconds,
    {{ lakeflow_monitor.micros('tables.last_report_at') }} as reported_at,
    tables.status in ('failed', 'stalled', 'overdue', 'not_started')
    or (tables.phase = 'snapshot' and tables.status != 'complete') as is_notable
from {{ ref('table_progress') }} as tables
left join recent on tables.pipeline_id = recent.pipeline_id and tables.table_name = recent.table_name
where tables.is_gateway
order by pipeline, tables.table_name
