-- One row per pipeline and thing done about it: a ticket, a page, a note, a snooze or a closing.
{{ config(materialized='ephemeral') }}
{% set null_text = 'cast(null as string)' %}

with logged as (
    select * from {{ ref('int_lakeflow__alert_log') }}
),

-- An outage has no pipeline, so each of its members gets its page, and what was done about it, from when the member joined.
openings as (
    select
        pipeline_id,
        pipeline_name,
        alert_id,
        rule,
        table_name,
        reason,
        recorded_at,
        shown_at,
        paged_at,
        closed_at,
        closed_because
    from logged
    where pipeline_id is not null
    union all
    select
        members.pipeline_id,
        {{ null_text }} as pipeline_name,
        outages.alert_id,
        outages.rule,
        {{ null_text }} as table_name,
        'One page stood for this pipeline and others. ' || outages.reason as reason,
        outages.recorded_at,
        cast(null as timestamp) as shown_at,
        case when outages.paged_at is not null then greatest(outages.paged_at, min(members.recorded_at)) end as paged_at,
        outages.closed_at,
        outages.closed_because
    from logged as outages
    inner join logged as members on outages.alert_id = members.caused_by
    where
        outages.rule = 'outage' and members.pipeline_id is not null
        and coalesce(members.recorded_at < outages.closed_at, true) and coalesce(members.closed_at > outages.recorded_at, true)
    group by
        members.pipeline_id, outages.alert_id, outages.rule, outages.reason, outages.recorded_at, outages.paged_at,
        outages.closed_at, outages.closed_because
),

alert_steps as (
    select
        openings.pipeline_id,
        openings.alert_id,
        openings.table_name,
        steps.kind,
        case steps.kind
            when 'page' then openings.paged_at
            when 'closing' then openings.closed_at
            else nullif(openings.shown_at, openings.paged_at)
        end as event_at,
        openings.rule || case
            when steps.kind = 'closing' then ' closed' || coalesce(': ' || replace(openings.closed_because, '_', ' '), '') || '.'
            else coalesce(': ' || openings.reason, '')
        end as description
    from openings
    cross join (values ('ticket'), ('page'), ('closing')) as steps (kind)
),

alerts as (
    select
        pipeline_id,
        alert_id,
        min(recorded_at) as opened_at,
        max(table_name) as table_name
    from openings
    group by pipeline_id, alert_id
),

notes as (
    select
        alerts.pipeline_id,
        alerts.alert_id,
        alerts.table_name,
        coalesce(notes.noted_at, alerts.opened_at) as event_at,
        coalesce(notes.is_acknowledgement, false) as is_acknowledgement,
        nullif(trim(notes.noted_by), '') as actor,
        nullif(trim(notes.note), '') as note
    from {{ ref('lakeflow_monitor', 'alert_notes') }} as notes
    inner join alerts on lower(trim(notes.alert_id)) = lower(alerts.alert_id)
),

-- A snooze that names only a pipeline shows even if it quieted nothing.
snoozable as (
    select
        pipeline_id as shown_for,
        case when rule != 'outage' then pipeline_id end as pipeline_id,
        pipeline_name,
        alert_id,
        rule,
        recorded_at,
        closed_at
    from openings
    union all
    select
        pipeline_id as shown_for,
        pipeline_id,
        pipeline_name,
        {{ null_text }} as alert_id,
        {{ null_text }} as rule,
        cast(null as timestamp) as recorded_at,
        cast(null as timestamp) as closed_at
    from {{ ref('int_lakeflow__pipelines') }}
),

snoozes as (
    select
        subjects.shown_for as pipeline_id,
        snoozes.ends_at,
        snoozes.reason,
        nullif(trim(snoozes.snoozed_by), '') as actor,
        min(coalesce(snoozes.starts_at, subjects.recorded_at)) as event_at,
        case when count(distinct subjects.alert_id) = 1 then max(subjects.alert_id) end as alert_id
    from {{ ref('lakeflow_monitor', 'alert_snoozes') }} as snoozes
    cross join snoozable as subjects
    where
        {{ lakeflow_monitor.is_meant_by('snoozes', 'subjects') }}
        and snoozes.ends_at > greatest(snoozes.starts_at, subjects.recorded_at)
        and coalesce(snoozes.starts_at < subjects.closed_at, true)
    group by subjects.shown_for, snoozes.starts_at, snoozes.ends_at, snoozes.reason, snoozes.snoozed_by
)

select
    pipeline_id,
    event_at,
    kind,
    description,
    {{ null_text }} as actor,
    table_name,
    alert_id
from alert_steps
where event_at is not null
union all
select
    pipeline_id,
    event_at,
    case when is_acknowledgement then 'acknowledgement' else 'note' end as kind,
    coalesce(actor, 'Someone') || case when is_acknowledgement then ' took the alert' else ' left a note' end
    || coalesce(': ' || note, '.') as description,
    actor,
    table_name,
    alert_id
from notes
union all
select
    pipeline_id,
    event_at,
    'snooze' as kind,
    coalesce(actor, 'Someone') || ' snoozed until ' || {{ lakeflow_monitor.time_text('ends_at') }}
    || coalesce(': ' || nullif(trim(reason), ''), '.') as description,
    actor,
    {{ null_text }} as table_name,
    alert_id
from snoozes
