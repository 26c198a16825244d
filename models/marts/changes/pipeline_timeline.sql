-- One row per thing that happened to a pipeline, or that was done about it, in one order.
{{ config(grants=lakeflow_monitor.grants()) }}
{% set kinds = ['edit', 'change', 'stop', 'failure', 'ticket', 'page', 'acknowledgement', 'note', 'snooze', 'recovery', 'closing'] %}
{% set null_text = 'cast(null as string)' %}

with runs as (
    select
        pipeline_id,
        changed_at as event_at,
        case when change_type = 'edit' then 'edit' else 'change' end as kind,
        description,
        actor,
        table_name,
        update_id
    from {{ ref('int_lakeflow__changes') }}
    union all
    select
        pipeline_id,
        stop_requested_at as event_at,
        'stop' as kind,
        coalesce(stopped_by, 'Someone') || ' asked the pipeline to stop.' as description,
        stopped_by as actor,
        {{ null_text }} as table_name,
        nullif(update_key, '') as update_id
    from {{ ref('int_lakeflow__update_hours') }}
    where stop_requested_at is not null and not is_after_clock
    union all
    select
        updates.pipeline_id,
        updates.ended_at as event_at,
        'failure' as kind,
        case when updates.trigger_cause = 'RETRY_ON_FAILURE' then 'A retry failed' else 'An update failed' end
        || coalesce(' in flow ' || failures.failed_flow, '') || ': '
        || coalesce({{ lakeflow_monitor.describe_error('failures.error_message', 'failures.root_cause') }}, 'the log gives no reason.')
            as description,
        {{ null_text }} as actor,
        failures.failed_table as table_name,
        updates.update_id
    from {{ ref('int_lakeflow__updates') }} as updates
    left join {{ ref('int_lakeflow__failures') }} as failures
        on updates.pipeline_id = failures.pipeline_id and updates.update_id = failures.update_id
    where updates.counts_for_health and updates.outcome = 'FAILED'
    union all
    select
        pipeline_id,
        resolved_at as event_at,
        'recovery' as kind,
        'Recovered after ' || {{ lakeflow_monitor.duration_text(lakeflow_monitor.seconds_between('started_at', 'resolved_at')) }}
        || ' and ' || cast(attempts as string) || case when attempts = 1 then ' failed update.' else ' failed updates.' end as description,
        {{ null_text }} as actor,
        failed_table as table_name,
        {{ null_text }} as update_id
    from {{ ref('int_lakeflow__incidents') }}
    where resolved_at is not null
),

logged as (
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
        pipeline_id,
        pipeline_name,
        alert_id,
        rule,
        recorded_at,
        closed_at
    from openings
    union all
    select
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
        subjects.pipeline_id,
        snoozes.ends_at,
        snoozes.reason,
        nullif(trim(snoozes.snoozed_by), '') as actor,
        min(coalesce(snoozes.starts_at, subjects.recorded_at)) as event_at,
        case when count(distinct subjects.alert_id) = 1 then max(subjects.alert_id) end as alert_id
    from {{ ref('lakeflow_monitor', 'alert_snoozes') }} as snoozes
    cross join snoozable as subjects
    where
        {{ lakeflow_monitor.names_alerts('snoozes') }}
        and {{ lakeflow_monitor.is_empty_or('snoozes.alert_id', 'subjects.alert_id') }}
        and {{ lakeflow_monitor.is_empty_or('snoozes.rule', 'subjects.rule') }}
        and {{ lakeflow_monitor.is_empty_or(
            'snoozes.pipeline_id', "case when subjects.rule is distinct from 'outage' then subjects.pipeline_id end"
        ) }}
        and (
            coalesce(trim(snoozes.pipeline_name), '') = ''
            or lower(coalesce(subjects.pipeline_name, case when subjects.rule = 'outage' then '' else subjects.pipeline_id end))
            like {{ lakeflow_monitor.like_pattern('trim(snoozes.pipeline_name)') }} escape '!'
        )
        and snoozes.ends_at > greatest(snoozes.starts_at, subjects.recorded_at)
        and coalesce(snoozes.starts_at < subjects.closed_at, true)
    group by subjects.pipeline_id, snoozes.starts_at, snoozes.ends_at, snoozes.reason, snoozes.snoozed_by
),

responses as (
    select
        pipeline_id,
        event_at,
        kind,
        description,
        {{ null_text }} as actor,
        table_name,
        alert_id
    from alert_steps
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
),

events as (
    select
        pipeline_id,
        event_at,
        kind,
        description,
        actor,
        table_name,
        update_id,
        {{ null_text }} as alert_id
    from runs
    union all
    select
        pipeline_id,
        event_at,
        kind,
        description,
        actor,
        table_name,
        {{ null_text }} as update_id,
        alert_id
    from responses
    -- Openings under one lakeflow_as_of are milliseconds apart, and so a little ahead of the clock.
    where event_at < {{ lakeflow_monitor.add_seconds(lakeflow_monitor.wall_clock(), 1) }}
)

select
    events.pipeline_id,
    events.event_at,
    events.kind,
    events.description,
    events.actor,
    events.table_name,
    events.update_id,
    events.alert_id,
    pipelines.pipeline_name,
    pipelines.owner,
    cast(row_number() over (
        partition by events.pipeline_id
        order by
            events.event_at asc,
            case events.kind
                {%- for kind in kinds %}
                    when '{{ kind }}' then {{ loop.index }}
                {%- endfor %}
            end asc,
            events.description asc, events.update_id asc nulls first, events.alert_id asc nulls first
    ) as bigint) as event_number
from events
inner join {{ ref('int_lakeflow__pipelines') }} as pipelines on events.pipeline_id = pipelines.pipeline_id
