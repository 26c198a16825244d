-- One row per pipeline, table, phase and hour with a report: how much moved?
{{ config(grants=lakeflow_monitor.grants()) }}

with hours as (
    select
        pipeline_id,
        table_name,
        phase,
        event_hour,
        {{ lakeflow_monitor.total('report_count') }} as report_count,
        {{ lakeflow_monitor.total('rows_output') }} as rows_output,
        {{ lakeflow_monitor.total('rows_upserted') }} as rows_upserted,
        {{ lakeflow_monitor.total('rows_deleted') }} as rows_deleted,
        {{ lakeflow_monitor.total('rows_dropped') }} as rows_dropped,
        {{ lakeflow_monitor.total('bytes_output') }} as bytes_output,
        {{ lakeflow_monitor.total('rows_affected') }} as rows_affected,
        min(first_change_at) as first_change_at,
        max(last_change_at) as last_change_at
    from {{ ref('int_lakeflow__table_hours') }}
    where report_count > 0
    group by pipeline_id, table_name, phase, event_hour
)

select
    hours.*,
    pipelines.pipeline_name,
    pipelines.owner
from hours
left join {{ ref('int_lakeflow__pipelines') }} as pipelines on hours.pipeline_id = pipelines.pipeline_id
