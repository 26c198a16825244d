-- One row per pipeline that the inventory lists and that has no health, for want of events. For the preview's summary.
select coalesce(listed.pipeline_name, listed.pipeline_id) as pipeline
from {{ ref('lakeflow_monitor', 'stg_lakeflow__listed_pipelines') }} as listed
left join {{ ref('lakeflow_monitor', 'run_health') }} as judged on listed.pipeline_id = judged.pipeline_id
where
    judged.pipeline_id is null and listed.deleted_at is null
    and not {{ lakeflow_monitor.is_in('listed.pipeline_id', unread | default([])) }}
order by pipeline, listed.pipeline_id
