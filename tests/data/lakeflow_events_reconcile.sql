-- Every archived event of the hours that the latest load touched is parsed once, and counted once in error_rates.
with layers as (
    select
        pipeline_id,
        'archive' as layer,
        count(*) as event_count,
        count(*) filter (where level = 'ERROR') as error_count
    from {{ ref('event_archive') }}
    where {{ lakeflow_monitor.in_touched_hours('event_at') }}
    group by pipeline_id
    union all
    select
        pipeline_id,
        'staging' as layer,
        count(*) as event_count,
        count(*) filter (where level = 'ERROR') as error_count
    from {{ ref('stg_lakeflow__events') }}
    where {{ lakeflow_monitor.in_touched_hours('event_at') }}
    group by pipeline_id
    union all
    select
        pipeline_id,
        'error_rates' as layer,
        sum(event_count) as event_count,
        sum(error_count) as error_count
    from {{ ref('error_rates') }}
    where {{ lakeflow_monitor.in_touched_hours('event_hour') }}
    group by pipeline_id
)

select pipeline_id
from layers
group by pipeline_id
having count(*) != 3 or min(event_count) != max(event_count) or min(error_count) != max(error_count)
