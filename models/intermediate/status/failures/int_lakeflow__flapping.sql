-- One row per pipeline that is failing and recovering again and again.
with incidents as (
    select
        incidents.*,
        pipelines.observed_until,
        causes.is_hiccup
    from {{ ref('int_lakeflow__incidents') }} as incidents
    inner join {{ ref('int_lakeflow__pipelines') }} as pipelines on incidents.pipeline_id = pipelines.pipeline_id
    inner join {{ ref('int_lakeflow__failure_causes') }} as causes on incidents.incident_id = causes.failure_key
    where not incidents.was_all_attended and not pipelines.is_retired and pipelines.coverage in ('read', 'unreadable')
),

incidents_with_gaps as (
    select
        *,
        lag(started_at) over (partition by pipeline_id order by started_at, incident_id) as previous_at
    from incidents
),

spells as (
    select
        *,
        max(case
            when
                previous_at is null
                or {{ lakeflow_monitor.seconds_between('previous_at', 'started_at') }}
                > {{ lakeflow_monitor.threshold('flapping_hours') }} * 3600
                then started_at
        end) over (partition by pipeline_id order by started_at, incident_id) as spell_started_at
    from incidents_with_gaps
)

select
    pipeline_id,
    spell_started_at as started_at,
    count(*) as incident_count,
    bool_and(is_hiccup) as has_only_hiccups,
    {{ lakeflow_monitor.min_by('incident_id', 'spells.started_at') }} as first_incident_id,
    {{ lakeflow_monitor.max_by('incident_id', 'spells.started_at') }} as last_incident_id,
    {{ lakeflow_monitor.max_by('cause_update_id', 'spells.started_at') }} as update_id,
    'It has failed ' || cast(count(*) as string) || ' times since ' || {{ lakeflow_monitor.time_text('spell_started_at') }}
    || ', with good runs between. '
    || coalesce('It is failing now, after ' || cast(max(attempts) filter (where status = 'open') as string) || ' attempt(s). ', '')
    || 'The last error: '
    || coalesce({{ lakeflow_monitor.max_by('error_text', 'spells.started_at') }}, 'the log gives no reason.') as reason
from spells
group by pipeline_id, spell_started_at
-- A spell ends when no incident begins for a while, because the pipeline is mended or because it stays broken.
having
    count(*) >= {{ lakeflow_monitor.threshold('flapping_incidents') }}
    and {{ lakeflow_monitor.seconds_between('max(spells.started_at)', 'max(observed_until)') }}
    <= {{ lakeflow_monitor.threshold('flapping_hours') }} * 3600
