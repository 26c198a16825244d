-- The last 10 things done to each pipeline. Starts are left out: a job makes one for every run.
with actions as (
    select *
    from {{ ref('lakeflow_monitor', 'user_actions') }}
    where action != 'START'
    qualify row_number() over (partition by pipeline_id order by event_at desc, event_id asc) <= 10
)

select
    pipeline_id,
    {{ lakeflow_monitor.micros('event_at') }} as acted_at,
    {{ lakeflow_monitor.shortened('action', 100) }} as action,
    {{ lakeflow_monitor.shortened('user_name', 100) }} as user_name
from actions
order by pipeline_id asc, event_at desc, event_id asc
