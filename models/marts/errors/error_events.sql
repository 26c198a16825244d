-- One row per error or warning, with what kind it is and what to try first.
{{ config(grants=lakeflow_monitor.grants()) }}

select
    events.pipeline_id,
    pipelines.pipeline_name,
    events.event_id,
    events.update_id,
    events.flow_name,
    events.event_at,
    events.level,
    events.event_type,
    events.is_stable,
    events.message,
    events.error_class,
    events.error_message,
    events.root_cause_class,
    events.root_cause,
    coalesce(diagnoses.category, 'other') as category,
    diagnoses.first_step,
    pipelines.owner
from {{ ref('stg_lakeflow__events') }} as events
inner join {{ ref('int_lakeflow__pipelines') }} as pipelines on events.pipeline_id = pipelines.pipeline_id
inner join {{ ref('int_lakeflow__diagnoses') }} as diagnoses
    on events.pipeline_id = diagnoses.pipeline_id and events.event_id = diagnoses.subject
where events.level in ('ERROR', 'WARN') and diagnoses.kind = 'event'
