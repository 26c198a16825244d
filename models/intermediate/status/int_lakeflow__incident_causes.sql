-- One row per incident: what to try first, and which other incidents began with the same error at about the same time.
{{ config(materialized='table') }}

with incidents as (
    select
        incidents.pipeline_id,
        incidents.incident_id,
        incidents.started_at,
        incidents.last_failed_at,
        incidents.error_text,
        diagnoses.category,
        diagnoses.first_step,
        {{ lakeflow_monitor.cause_key('first_root_cause_class', 'first_root_cause', 'pipeline_name', 'failed_flow') }} as first_cause,
        {{ lakeflow_monitor.cause_key('root_cause_class', 'root_cause', 'pipeline_name', 'failed_flow') }} as latest_cause
    from {{ ref('int_lakeflow__incidents') }} as incidents
    inner join {{ ref('int_lakeflow__pipelines') }} as pipelines on incidents.pipeline_id = pipelines.pipeline_id
    inner join {{ ref('int_lakeflow__diagnoses') }} as diagnoses on incidents.incident_id = diagnoses.subject
    where diagnoses.kind = 'incident'
),

incidents_in_order as (
    select
        *,
        lag(started_at) over (partition by first_cause order by started_at, incident_id) as previous_at
    from incidents
),

-- A wave is dated by its first incident, whether or not that is still open, so that it keeps its id as pipelines recover.
waves as (
    select
        *,
        max(case
            when
                {{ lakeflow_monitor.seconds_between('previous_at', 'started_at') }}
                <= {{ lakeflow_monitor.threshold('outage_minutes') }} * 60
                then null
            else started_at
        end) over (partition by first_cause order by started_at, incident_id) as wave_started_at
    from incidents_in_order
),

-- A pipeline that goes on to fail for another reason is on its own. If they all do, they stay together.
waves_with_ids as (
    select
        *,
        md5(first_cause || latest_cause || cast({{ lakeflow_monitor.micros('wave_started_at') }} as string)) as wave_id
    from waves
)

select
    pipeline_id,
    incident_id,
    started_at,
    last_failed_at,
    error_text,
    category,
    first_step,
    wave_id,
    wave_started_at,
    wave_id is not null and count(*) over (partition by wave_id) >= {{ lakeflow_monitor.threshold('outage_pipelines') }} as is_widespread
from waves_with_ids
