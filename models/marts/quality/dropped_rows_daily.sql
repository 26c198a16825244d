-- One row per pipeline, table and UTC day with a report: what share of its rows did expectations drop?
{{ config(grants=lakeflow_monitor.grants()) }}

with days as (
    select
        pipeline_id,
        table_name,
        {{ lakeflow_monitor.utc_day('event_hour') }} as event_date,
        {{ lakeflow_monitor.total('rows_affected') }} as rows_affected,
        {{ lakeflow_monitor.total('coalesce(rows_dropped, 0)') }} as rows_dropped
    from {{ ref('int_lakeflow__table_hours') }}
    where report_count > 0
    group by 1, 2, 3
)

select
    days.pipeline_id,
    days.table_name,
    days.event_date,
    days.rows_affected,
    days.rows_dropped,
    {{ lakeflow_monitor.share('days.rows_dropped', 'days.rows_affected + days.rows_dropped') }} as dropped_share,
    pipelines.pipeline_name,
    pipelines.owner
from days
left join {{ ref('int_lakeflow__pipelines') }} as pipelines on days.pipeline_id = pipelines.pipeline_id
