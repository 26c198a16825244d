-- One row per update on a classic cluster that has workers: was the cluster the right size?
{{ config(grants=lakeflow_monitor.grants()) }}

with samples as (
    select events.*
    from {{ ref('stg_lakeflow__events') }} as events
    inner join {{ ref('int_lakeflow__updates') }} as updates
        on events.pipeline_id = updates.pipeline_id and events.update_id = updates.update_id
    where
        events.event_type in ('cluster_resources', 'autoscale')
        -- An idle cluster goes on reporting under the id of the update that it ran last. But a report sums up the minute
        -- before it, so the first one after the end has the update's last seconds, which for a short one are all its work.
        and (
            updates.ended_at is null
            or events.event_at <= updates.ended_at
            or (events.event_type = 'cluster_resources' and events.event_at < {{ lakeflow_monitor.add_seconds('updates.ended_at', 60) }})
        )
)

select
    samples.pipeline_id,
    samples.update_id,
    count(*) filter (where samples.event_type = 'cluster_resources') as sample_count,
    avg(samples.slot_utilisation) as mean_utilisation,
    max(samples.slot_utilisation) as peak_utilisation,
    avg(samples.queued_tasks) as mean_queued_tasks,
    min(samples.executors) as min_executors,
    max(samples.executors) as max_executors,
    max(samples.requested_executors) as max_requested_executors,
    count(*) filter (where samples.autoscale_status = 'RESIZING') as resize_count,
    count(*) filter (where samples.autoscale_status in ('FAILED', 'PARTIALLY_SUCCEEDED')) as failed_resize_count,
    pipelines.pipeline_name,
    pipelines.owner
from samples
left join {{ ref('int_lakeflow__pipelines') }} as pipelines on samples.pipeline_id = pipelines.pipeline_id
group by samples.pipeline_id, samples.update_id, pipelines.pipeline_name, pipelines.owner
-- A cluster without workers reports no task slots, and so only zeros.
having max(samples.executors) > 0 or count(samples.slot_utilisation) > 0 or count(samples.autoscale_status) > 0
