-- One row per fault of a pipeline: its failed updates, from the first until all of them are mended.
{{ config(grants=lakeflow_monitor.grants()) }}

select
    incidents.incident_id,
    incidents.pipeline_id,
    pipelines.pipeline_name,
    incidents.status,
    incidents.started_at,
    incidents.last_failed_at,
    incidents.resolved_at,
    incidents.attempts,
    incidents.retries,
    incidents.error_class,
    incidents.error_message,
    incidents.root_cause_class,
    incidents.root_cause,
    incidents.failed_flow,
    incidents.failed_table,
    incidents.skipped_flows,
    incidents.first_update_id,
    incidents.last_good_update_id,
    changes.edited_at,
    changes.what_changed,
    incidents.is_development,
    pipelines.owner,
    incidents.first_error_class,
    incidents.first_error_message
from {{ ref('int_lakeflow__incidents') }} as incidents
inner join {{ ref('int_lakeflow__pipelines') }} as pipelines on incidents.pipeline_id = pipelines.pipeline_id
left join {{ ref('int_lakeflow__what_changed') }} as changes on changes.kind = 'incident' and incidents.incident_id = changes.occasion_id
