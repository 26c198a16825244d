-- The last 10 things that happened to each pipeline, the newest first. Up to 40 are kept while the fleet has at most 3,000,
-- first for pipelines that are not healthy. Of failures in a row, only the first and the last are kept, so that a crash
-- loop does not crowd out what came before it.
with events as (
    select
        pipeline_id,
        event_number,
        event_at,
        kind,
        description,
        table_name,
        lag(kind) over in_order as previous_kind,
        lead(kind) over in_order as next_kind
    from {{ ref('lakeflow_monitor', 'pipeline_timeline') }}
    window in_order as (partition by pipeline_id order by event_number)
),

kept_events as (
    select
        *,
        event_number - 1 - lag(event_number) over (partition by pipeline_id order by event_number) as failures_left_out,
        row_number() over (partition by pipeline_id order by event_number desc) as recency
    from events
    where not coalesce(kind = 'failure' and previous_kind = 'failure' and next_kind = 'failure', false)
),

ranked_events as (
    select
        events.*,
        row_number() over (
            order by events.recency > 10 asc, pipelines.health = 'healthy' asc, events.recency asc, events.pipeline_id asc
        ) as fleet_rank
    from kept_events as events
    inner join {{ ref('lakeflow_monitor', 'run_health') }} as pipelines on events.pipeline_id = pipelines.pipeline_id
    where events.recency <= 40
)

select
    pipeline_id,
    event_number,
    {{ lakeflow_monitor.micros('event_at') }} as event_at,
    kind,
    {{ lakeflow_monitor.shortened('description', 'case when recency <= 5 then 300 else 150 end') }} as description,
    table_name,
    failures_left_out
from ranked_events
where recency <= 10 or fleet_rank <= 3000
order by pipeline_id asc, recency asc
