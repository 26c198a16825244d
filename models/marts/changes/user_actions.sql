-- One row per thing that a person or a job did to a pipeline. The request is left out: it holds the configuration.
select
    pipeline_id,
    event_id,
    update_id,
    event_at,
    user_action as action,
    user_name
from {{ ref('stg_lakeflow__events') }}
where event_type = 'user_action'
