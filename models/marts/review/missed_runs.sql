-- One row per run that a schedule or an interval made due, and that had not succeeded by its deadline.
{{ config(grants=lakeflow_monitor.grants()) }}

select
    runs.pipeline_id,
    {{ lakeflow_monitor.from_micros('runs.due_second * 1000000') }} as due_at,
    {{ lakeflow_monitor.from_micros('runs.deadline_second * 1000000') }} as deadline_at,
    pipelines.pipeline_name,
    pipelines.owner
from {{ ref('int_lakeflow__due_runs') }} as runs
inner join {{ ref('int_lakeflow__pipelines') }} as pipelines on runs.pipeline_id = pipelines.pipeline_id
where not runs.is_met
