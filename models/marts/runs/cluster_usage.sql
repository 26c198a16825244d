-- One row per update on classic compute: was its cluster the right size?
select
    pipeline_id,
    update_id,
    count(*) filter (where event_type = 'cluster_resources') as sample_count,
    avg(slot_utilisation) as mean_utilisation,
    max(slot_utilisation) as peak_utilisation,
    avg(queued_tasks) as mean_queued_tasks,
    min(executors) as min_executors,
    max(executors) as max_executors,
    max(requested_executors) as max_requested_executors,
    count(*) filter (where autoscale_status = 'RESIZING') as resize_count,
    count(*) filter (where autoscale_status in ('FAILED', 'PARTIALLY_SUCCEEDED')) as failed_resize_count
from (
    select events.*
    from {{ ref('stg_lakeflow__events') }} as events
    inner join {{ ref('int_lakeflow__updates') }} as updates
        on events.pipeline_id = updates.pipeline_id and events.update_id = updates.update_id
    where
        events.event_type in ('cluster_resources', 'autoscale')
        -- An idle cluster goes on reporting under the id of the update that it ran last.
        and events.event_at <= coalesce(updates.ended_at, events.event_at)
) as samples
group by pipeline_id, update_id
