-- One row per kind of gap, for the preview's summary: how many pipelines have it, and the first of them.
select
    gap,
    coalesce(pipeline_name, pipeline_id) as pipeline,
    description,
    setting,
    fix,
    count(*) over (partition by gap) as pipeline_count
from {{ ref('lakeflow_monitor', 'monitoring_coverage') }}
-- The summary names these apart, with the workspace's own reason.
where not {{ lakeflow_monitor.is_in('pipeline_id', unread | default([])) }}
qualify row_number() over (partition by gap order by pipeline_name asc nulls last, pipeline_id asc) = 1
order by pipeline_count desc, gap asc
