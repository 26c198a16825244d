-- One row per update that a job started. Off until the timeline table is named.
{{ config(grants=lakeflow_monitor.grants()) }}
{% do config(enabled=true) if lakeflow_monitor.setting('update_timeline_table') is not none %}

-- The timeline has a row for each hour of an update.
select
    timeline.pipeline_id,
    timeline.update_id,
    cast(max(timeline.trigger_details.job_task.job_id) as string) as job_id,
    cast(max(timeline.trigger_details.job_task.job_task_run_id) as string) as job_task_run_id,
    pipelines.pipeline_name,
    pipelines.owner
from {{ lakeflow_monitor.quoted_table(lakeflow_monitor.setting('update_timeline_table') or 'timeline') }} as timeline
inner join {{ ref('int_lakeflow__updates') }} as updates
    on timeline.pipeline_id = updates.pipeline_id and timeline.update_id = updates.update_id
left join {{ ref('int_lakeflow__pipelines') }} as pipelines on timeline.pipeline_id = pipelines.pipeline_id
where timeline.trigger_details.job_task.job_id is not null and timeline.period_start_time >= {{ lakeflow_monitor.system_tables_start() }}
group by timeline.pipeline_id, timeline.update_id, pipelines.pipeline_name, pipelines.owner
