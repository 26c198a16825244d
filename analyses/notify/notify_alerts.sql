-- One row per alert of which somebody may remain to be told by one routes file, and per thing already told of it.
{% set is_own = 'routes_digest = ' ~ lakeflow_monitor.literal(routes_digest | default('')) %}

with notifications as (
    select * from {{ ref('int_lakeflow__notifications') }}
),

first_run as (
    select
        min(recorded_at) as started_at,
        min(recorded_at) filter (where {{ is_own }}) as own_started_at
    from notifications
    where event = 'started'
),

settled as (
    select
        alert_id,
        opened_at,
        bool_or({{ is_own }}) as is_own
    from notifications
    where event = 'settled'
    group by alert_id, opened_at
),

told as (
    select
        *,
        bool_or(event in ('closed', 'missed')) over (partition by alert_id, opened_at, address_digest) as has_heard_closing
    from notifications
    where address_digest is not null
    -- Of many reminders, the last says all.
    qualify row_number() over (
        partition by alert_id, opened_at, address_digest, event, severity, labels order by recorded_at desc nulls last
    ) = 1
),

history as (
    select
        *,
        {{ lakeflow_monitor.is_snoozed('openings', ref('lakeflow_monitor', 'alert_snoozes')) }} as is_snoozed
    from {{ ref('lakeflow_monitor', 'alert_history') }} as openings
),

causes as (
    select
        alert_id,
        rule,
        pipeline_name
    from {{ ref('lakeflow_monitor', 'alert_history') }}
    qualify row_number() over (partition by alert_id order by opened_at desc) = 1
),

history_and_told as (
    select
        coalesce(history.alert_id, told.alert_id) as alert_id,
        coalesce(history.opened_at, told.opened_at) as opened_at,
        history.closed_at,
        history.closed_because,
        case
            -- An alert that was deleted from the history, as by forget_pipeline, must not stay open in a pager.
            when history.alert_id is null or history.closed_at is not null then 'closed'
            when history.is_quiet then 'quiet'
            else 'open'
        end as state,
        coalesce(history.rule, told.rule) as rule,
        case
            when history.alert_id is null then told.severity
            when history.closed_at is null then history.severity
            -- A closed alert is news for those whom it would have paged, had a message reached them in time.
            when history.paged_at is not null and (history.severity = 'page' or history.paged_at >= first_run.started_at) then 'page'
            else 'ticket'
        end as severity,
        -- A file that is new or changed does not hear of what another has settled before its first run.
        coalesce(
            history.shown_at is not null and history.closed_at > first_run.started_at
            and (settled.alert_id is null or history.closed_at > first_run.own_started_at),
            false
        ) as has_closed_since_start,
        coalesce(settled.is_own, false) as is_settled,
        bool_or(not told.has_heard_closing) over (
            partition by coalesce(history.alert_id, told.alert_id), coalesce(history.opened_at, told.opened_at)
        ) as is_open_at_an_address,
        history.is_snoozed,
        history.pipeline_id,
        history.pipeline_name,
        history.table_name,
        history.owner,
        history.tier,
        history.since,
        case when history.alert_id is null then 'The alert was deleted from the history.' else history.reason end as reason,
        history.observed_value,
        history.threshold,
        history.unit,
        history.link,
        history.workspace_id,
        history.caused_by,
        history.first_step,
        history.affected,
        history.environment,
        history.what_changed,
        told.event as told_event,
        told.severity as told_severity,
        told.address_digest as told_digest,
        told.destination as told_destination,
        told.labels as told_labels,
        {{ lakeflow_monitor.seconds_between('told.recorded_at', lakeflow_monitor.wall_clock()) }} / 60 as told_minutes_ago
    from history
    full join told on history.alert_id = told.alert_id and history.opened_at = told.opened_at
    left join settled
        on coalesce(history.alert_id, told.alert_id) = settled.alert_id and coalesce(history.opened_at, told.opened_at) = settled.opened_at
    cross join first_run
)

select
    news.alert_id,
    {{ lakeflow_monitor.micros('news.opened_at') }} as opened_at,
    {{ lakeflow_monitor.micros('news.closed_at') }} as closed_at,
    news.closed_because,
    news.state,
    -- Otherwise only those who were told of it hear more.
    news.state = 'open' or (news.has_closed_since_start and not news.is_snoozed) as is_news,
    news.rule,
    news.severity,
    news.pipeline_id,
    news.pipeline_name,
    news.table_name,
    news.owner,
    news.tier,
    {{ lakeflow_monitor.micros('news.since') }} as since_at,
    news.reason,
    news.observed_value,
    news.threshold,
    news.unit,
    news.link,
    news.workspace_id,
    news.caused_by,
    causes.rule || coalesce(' on ' || causes.pipeline_name, '') as cause,
    news.first_step,
    news.affected,
    news.environment,
    news.what_changed,
    notes.noted_by as acknowledged_by,
    {{ lakeflow_monitor.micros('notes.noted_at') }} as acknowledged_at,
    news.told_event,
    news.told_severity,
    news.told_digest,
    news.told_destination,
    news.told_labels,
    news.told_minutes_ago
from history_and_told as news
left join causes on news.caused_by = causes.alert_id
left join {{ ref('int_lakeflow__open_notes') }} as notes
    on news.alert_id = notes.alert_id and news.opened_at = notes.opened_at and notes.has_alert
where
    news.state = 'open'
    or ((news.has_closed_since_start or news.is_open_at_an_address) and not (news.is_settled and news.state = 'closed'))
order by news.opened_at asc, news.pipeline_name asc nulls first, news.alert_id asc
