-- One row per open alert that no rule finds any more, with the evidence that closes it. Without any, it stays open.
{{ config(materialized='ephemeral') }}
{% set extra_rules = lakeflow_monitor.setting('extra_alerts') %}
{% set sources_digest = lakeflow_monitor.sources_digest() %}

with conditions as (
    select * from {{ ref('int_lakeflow__alert_conditions') }}
),

open_alerts as (
    select * from {{ ref('int_lakeflow__open_alerts') }}
),

pipelines as (
    select * from {{ ref('int_lakeflow__evidence') }}
),

gone as (
    select * from open_alerts
    where rule != 'monitor_stale' and alert_id not in (select conditions.alert_id from conditions)
),

-- A fault of the whole pipeline hides those of its tables.
successors as (
    select
        gone.alert_id,
        bool_or(conditions.stops_pipeline) as is_hidden,
        bool_or(kept.alert_id is null and conditions.since <= greatest(gone.since, gone.events_until)) as has_changed_kind
    from gone
    inner join conditions on gone.pipeline_id = conditions.pipeline_id
    left join open_alerts as kept on conditions.alert_id = kept.alert_id
    where
        conditions.stops_pipeline
        or (
            coalesce(gone.table_name = conditions.table_name, true)
            and (conditions.severity in ('page', gone.severity) or conditions.caused_by is not null)
        )
    group by gone.alert_id
),

table_states as (
    select
        gone.alert_id,
        not bool_or(tables.is_current) as is_retired,
        bool_or(
            tables.status in ('failed', 'stalled') or overdue.table_name is not null
            or (tables.status in ('active', 'idle') and tables.last_report_at < pipelines.reports_due_from)
        ) as is_unwell
    from gone
    inner join pipelines on gone.pipeline_id = pipelines.pipeline_id
    inner join {{ ref('int_lakeflow__table_status') }} as tables
        on
            gone.pipeline_id = tables.pipeline_id
            and (gone.rule = 'tables_broken' or (gone.table_name = tables.table_name and gone.stops_pipeline is not true))
    left join {{ ref('int_lakeflow__overdue_tables') }} as overdue
        on gone.pipeline_id = overdue.pipeline_id and gone.table_name = overdue.table_name
    group by gone.alert_id
),

-- A pipeline that only the settings knew goes by its name, until it logs.
logged_names as (
    select distinct lower(pipeline_name) as pipeline_name from {{ ref('int_lakeflow__pipelines') }}
    where last_event_at is not null
),

fleet as (
    select coalesce(bool_or(is_loading_history and coverage = 'read'), false) as is_loading_history
    from {{ ref('int_lakeflow__pipelines') }}
),

endings as (
    select
        gone.alert_id,
        gone.rule,
        gone.caused_by,
        case
            -- The hook that reads a user's rule closes its alerts.
            when gone.model_name is not null
                then case when not {{ lakeflow_monitor.is_in('gone.model_name', extra_rules) }} then 'settings_changed' end
            when gone.pipeline_id is null
                then case when gone.settings_digest != '{{ sources_digest }}' then 'settings_changed' else 'recovered' end
            when pipelines.pipeline_id is null
                then case
                    when gone.events_until is not null then 'forgotten'
                    when logged_names.pipeline_name is not null then 'recovered'
                    when not fleet.is_loading_history then 'settings_changed'
                end
            when pipelines.is_retired or table_states.is_retired then 'retired'
            when pipelines.coverage = 'unreadable' then null
            when pipelines.coverage != 'read' then 'settings_changed'
            when gone.rule = 'source_unreadable' then 'recovered'
            when table_states.is_unwell or coalesce(pipelines.last_report_at, gone.since) < pipelines.reports_due_from
                then case when successors.alert_id is not null then 'replaced' end
            when gone.stops_pipeline and pipelines.last_success_at > gone.events_until then 'recovered'
            when successors.has_changed_kind or successors.is_hidden then 'replaced'
            when pipelines.is_broken then case when successors.alert_id is not null then 'replaced' end
            when gone.settings_digest != pipelines.settings_digest then 'settings_changed'
            -- To cancel a stuck update, or to ask for a restart, delivers nothing.
            when gone.stops_pipeline and pipelines.has_yet_to_run then null
            -- No rhythm is inferred from a part of the history.
            when pipelines.is_loading_history and gone.rule = 'overdue_inferred' then null
            else 'recovered'
        end as closed_because
    from gone
    left join pipelines on gone.pipeline_id = pipelines.pipeline_id
    left join successors on gone.alert_id = successors.alert_id
    left join table_states on gone.alert_id = table_states.alert_id
    left join logged_names on lower(gone.pipeline_name) = logged_names.pipeline_name
    cross join fleet
),

-- An outage ends as its members do. One that still fails has an alert of its own again.
outages as (
    select
        members.caused_by as alert_id,
        bool_or(conditions.alert_id is not null) as has_failing_member
    from open_alerts as members
    left join conditions on members.pipeline_id = conditions.pipeline_id and conditions.is_failure
    where members.stops_pipeline is not false
    group by members.caused_by
)

select
    endings.alert_id,
    case
        when endings.rule != 'outage' or outages.alert_id is null then endings.closed_because
        when outages.has_failing_member then 'replaced'
        else min(case when endings.rule != 'outage' then endings.closed_because end)
            over (partition by case when endings.rule = 'outage' then endings.alert_id else endings.caused_by end)
    end as closed_because
from endings
left join outages on endings.alert_id = outages.alert_id
