-- Rows moved per table and phase in the current hour and the 23 before it.
select
    pipelines.pipeline_name,
    hours.table_name,
    hours.phase,
    {{ lakeflow_monitor.total('hours.rows_output') }} as rows_output,
    {{ lakeflow_monitor.total('hours.rows_upserted') }} as rows_upserted,
    {{ lakeflow_monitor.total('hours.rows_deleted') }} as rows_deleted
from {{ ref('table_throughput') }} as hours
inner join {{ ref('run_health') }} as pipelines on hours.pipeline_id = pipelines.pipeline_id
where hours.event_hour > {{ lakeflow_monitor.add_seconds('pipelines.observed_until', -86400) }}
group by hours.pipeline_id, pipelines.pipeline_name, hours.table_name, hours.phase
order by pipelines.pipeline_name, hours.table_name, hours.phase
