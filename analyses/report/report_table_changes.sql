-- The last 10 changes to each pipeline's tables, and how many there are. The newest come first.
with changes as (
    select
        pipeline_id,
        changed_at,
        description,
        count(*) over (partition by pipeline_id) as change_count,
        row_number() over (partition by pipeline_id order by changed_at desc, description asc) as recency
    from {{ ref('lakeflow_monitor', 'table_changes') }}
)

select
    pipeline_id,
    {{ lakeflow_monitor.micros('changed_at') }} as changed_at,
    {{ lakeflow_monitor.shortened('description', 150) }} as description,
    change_count
from changes
where recency <= 10
order by pipeline_id asc, recency asc
