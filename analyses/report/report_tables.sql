-- One row per pipeline and table, with its rows of the last 24 hours. The worst come first.
with recent_rows as (
    select
        hours.pipeline_id,
        hours.table_name,
        {{ lakeflow_monitor.total('hours.rows_affected') }} as row_count
    from {{ ref('lakeflow_monitor', 'table_throughput') }} as hours
    inner join {{ ref('lakeflow_monitor', 'run_health') }} as pipelines on hours.pipeline_id = pipelines.pipeline_id
    where hours.event_hour > {{ lakeflow_monitor.add_seconds('pipelines.observed_until', -86400) }}
    group by hours.pipeline_id, hours.table_name
)

select
    tables.pipeline_id,
    tables.table_name,
    tables.phase,
    tables.status,
    {{ lakeflow_monitor.shortened('tables.status_reason', 200) }} as status_reason,
    coalesce(recent_rows.row_count, 0) as row_count,
    case when tables.phase = 'snapshot' then tables.snapshot_percent end as snapshot_percent,
    tables.snapshot_attempts,
    tables.latency_seconds,
    {{ lakeflow_monitor.micros('tables.last_refreshed_at') }} as refreshed_at,
    {{ lakeflow_monitor.seconds_between('tables.last_refreshed_at', 'tables.observed_until') }} as age_seconds,
    tables.status in ('failed', 'stalled', 'overdue', 'not_started') as is_unwell,
    coalesce(tables.phase = 'snapshot' and tables.status not in ('complete', 'stopped', 'not_started'), false) as is_in_snapshot
from {{ ref('lakeflow_monitor', 'table_progress') }} as tables
left join recent_rows on tables.pipeline_id = recent_rows.pipeline_id and tables.table_name = recent_rows.table_name
order by
    tables.pipeline_id asc,
    case tables.status when 'failed' then 1 when 'stalled' then 2 when 'overdue' then 3 when 'not_started' then 4 end asc nulls last,
    is_in_snapshot desc,
    tables.table_name asc
