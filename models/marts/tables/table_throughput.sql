-- One row per pipeline, table, phase and hour with a report: how much moved?
select
    hours.pipeline_id,
    flows.table_name,
    flows.phase,
    hours.event_hour,
    {% for name in ['report_count', 'rows_output', 'rows_upserted', 'rows_deleted', 'rows_dropped', 'bytes_output'] -%}
        {{ lakeflow_monitor.total('hours.' ~ name) }} as {{ name }},
    {% endfor -%}
    {{ lakeflow_monitor.total('coalesce(hours.rows_output, 0) + coalesce(hours.rows_upserted, 0) + coalesce(hours.rows_deleted, 0)') }}
        as rows_affected,
    min(hours.first_change_at) as first_change_at,
    max(hours.last_change_at) as last_change_at
from {{ ref('int_lakeflow__flow_hours') }} as hours
inner join {{ ref('int_lakeflow__flow_runs') }} as flows
    on hours.pipeline_id = flows.pipeline_id and hours.update_key = flows.update_key and hours.flow_key = flows.flow_key
where flows.table_name is not null and flows.is_counted and hours.report_count > 0
group by hours.pipeline_id, flows.table_name, flows.phase, hours.event_hour
