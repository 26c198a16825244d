-- One row per pipeline and gap in its coverage.
select
    pipeline_id,
    gap,
    {{ lakeflow_monitor.shortened('description', 300) }} as description,
    setting,
    {{ lakeflow_monitor.shortened('fix', 500) }} as fix
from {{ ref('lakeflow_monitor', 'monitoring_coverage') }}
order by pipeline_name asc nulls last, pipeline_id asc, gap asc
