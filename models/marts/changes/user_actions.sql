-- One row per thing that a person or a job did to a pipeline. The request is left out: it holds the configuration.
{{ config(grants=lakeflow_monitor.grants()) }}

select
    events.pipeline_id,
    events.event_id,
    events.update_id,
    events.event_at,
    events.user_action as action,
    events.user_name,
    pipelines.pipeline_name,
    pipelines.owner
from {{ ref('stg_lakeflow__events') }} as events
left join {{ ref('int_lakeflow__pipelines') }} as pipelines on events.pipeline_id = pipelines.pipeline_id
where events.event_type = 'user_action'
