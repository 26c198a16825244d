-- One row per incident: what to try first, and which other incidents began with the same error at about the same time.
{% set earlier = 'partition by first_cause order by started_at, incident_id' %}

with incidents as (
    select
        incidents.pipeline_id,
        incidents.incident_id,
        incidents.started_at,
        incidents.last_failed_at,
        incidents.error_text,
        incidents.root_cause_class,
        lower(concat_ws(' ', incidents.root_cause_class, incidents.root_cause)) as cause_text,
        lower(concat_ws(' ', incidents.error_class, incidents.error_message)) as outer_text,
        {{ lakeflow_monitor.cause_key('first_root_cause_class', 'first_root_cause', 'pipeline_name', 'failed_flow') }} as first_cause,
        {{ lakeflow_monitor.cause_key('root_cause_class', 'root_cause', 'pipeline_name', 'failed_flow') }} as latest_cause
    from {{ ref('int_lakeflow__incidents') }} as incidents
    inner join {{ ref('int_lakeflow__pipelines') }} as pipelines on incidents.pipeline_id = pipelines.pipeline_id
),

incidents_with_gaps as (
    select
        *,
        {{ lakeflow_monitor.seconds_between('lag(started_at) over (' ~ earlier ~ ')', 'started_at') }} as gap_seconds
    from incidents
),

-- A wave is dated by its first incident, whether or not that is still open, so that it keeps its id as pipelines recover.
waves as (
    select
        *,
        max(case when gap_seconds is null or gap_seconds > {{ lakeflow_monitor.threshold('outage_minutes') }} * 60 then started_at end)
            over ({{ earlier }}) as wave_started_at
    from incidents_with_gaps
),

categories as (
    {{ lakeflow_monitor.error_categories() }}
),

incidents_with_categories as (
    select
        waves.*,
        categories.category,
        categories.first_step,
        -- A pipeline that goes on to fail for another reason is on its own. If they all do, they stay together.
        md5(waves.first_cause || waves.latest_cause || cast({{ lakeflow_monitor.micros('waves.wave_started_at') }} as string)) as wave_id
    from waves
    left join categories on contains(waves.cause_text || ' ' || waves.outer_text, lower(categories.pattern))
    qualify row_number() over (partition by waves.incident_id order by {{ lakeflow_monitor.category_order('waves') }}) = 1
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
from incidents_with_categories
