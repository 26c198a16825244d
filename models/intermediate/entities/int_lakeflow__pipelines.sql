-- One row per pipeline that has events, an unreadable log, or a promise: what it is, whose, and its clock.
{{ config(materialized='table') }}
{% set excluded = lakeflow_monitor.setting('exclude_pipelines') %}

with logs as (
    select * from {{ ref('int_lakeflow__logged_pipelines') }}
),

-- A pipeline that no source has brought is judged by the fleet, unless a log that was never read might hold it.
fleet as (
    select
        coalesce({{ lakeflow_monitor.from_micros(lakeflow_monitor.setting('as_of')) }}, max(observed_until), max(last_read_at))
            as observed_until,
        min(source_name) filter (
            where status = 'unreadable' and last_read_at is null and source_kind != 'pipeline_id'
        ) as unread_source,
        coalesce(bool_or(status != 'disabled' and last_read_at is not null and swept_at is null), false) as is_loading_history
    from {{ ref('int_lakeflow__collection_state') }}
    where status != 'removed'
),

settings as (
    select
        *,
        lower(coalesce(pipeline_name, pipeline_id)) as name_key
    from {{ ref('int_lakeflow__applied_settings') }}
),

triggers as (
    select * from {{ ref('int_lakeflow__job_triggers') }}
),

-- A promise in the settings outranks a job's, and a pipeline that completes under a continuous job is not continuous.
jobs as (
    select jobs.*
    from triggers as jobs
    inner join settings on jobs.pipeline_id = settings.pipeline_id
    inner join logs on jobs.pipeline_id = logs.pipeline_id
    where
        settings.schedule is null
        and case
            when jobs.is_continuous then coalesce(logs.last_completed_at < greatest(jobs.in_force_since, jobs.first_run_at), true)
            else settings.expected_interval_seconds is null
        end
),

pipelines as (
    select
        settings.pipeline_id,
        settings.pipeline_name,
        settings.workspace_id,
        logs.first_event_at,
        logs.last_event_at,
        coalesce(logs.is_gateway, false) as is_gateway,
        case when logs.is_gateway then true else settings.is_continuous end as is_declared_continuous,
        -- However long its runs take, a pipeline with a schedule is meant to end them.
        case
            when jobs.is_continuous then least(logs.endless_since, greatest(jobs.in_force_since, logs.last_completed_at))
            when settings.schedule is null and jobs.job_id is null then logs.endless_since
        end as endless_since,
        logs.is_configured_continuous,
        logs.is_listed_development,
        logs.is_serverless as is_listed_serverless,
        logs.default_catalog,
        logs.default_schema,
        coalesce(logs.has_progress_events, true) as has_progress_events,
        coalesce(logs.carries_states, true) as carries_states,
        coalesce(logs.carries_heartbeats, true) as carries_heartbeats,
        logs.configured_heartbeat_seconds,
        settings.heartbeat_seconds as declared_heartbeat_seconds,
        coalesce(settings.paired_gateway, logs.gateway_id) as paired_gateway,
        settings.depends_on,
        logs.stop_requested_at,
        logs.stopped_by,
        coalesce(settings.owner, logs.owner, job_tags.owner) as owner,
        coalesce(settings.tier, logs.tier, job_tags.tier) as tier,
        coalesce(
            settings.environment,
            -- A developer's copy inherits the tags of the original.
            case when logs.is_development and left(settings.pipeline_name, 5) = '[dev ' then 'dev' end,
            logs.environment,
            job_tags.environment
        ) as environment,
        settings.schedule,
        nullif(coalesce(settings.timezone, 'UTC'), '') as timezone,
        settings.grace_seconds,
        settings.expected_interval_seconds,
        jobs.job_id,
        jobs.schedule as job_schedule,
        jobs.timezone as job_timezone,
        jobs.interval_seconds as job_interval_seconds,
        jobs.in_force_since as job_in_force_since,
        triggers.paused_since,
        'Its job ' || triggers.job_id || ' has been paused since ' || {{ lakeflow_monitor.time_text('triggers.paused_since') }} || '.'
            as pause_text,
        settings.muted_until,
        logs.superseded_by,
        logs.deleted_at,
        settings.is_retired or logs.superseded_by is not null or logs.deleted_at is not null as is_retired,
        settings.has_own_promise and not settings.is_retired and not coalesce(logs.is_loading_history, fleet.is_loading_history)
        and case
            when settings.workspace_id is null then count(logs.first_event_at) over (partition by settings.name_key)
            else count(logs.first_event_at) over (partition by settings.name_key, settings.workspace_id)
        end = 0 as is_missing,
        coalesce(logs.is_loading_history, false) as is_loading_history,
        coalesce(
            not settings.is_named and coalesce(settings.tier, settings.schedule) is null and settings.expected_interval_seconds is null
            and {{ lakeflow_monitor.seconds_between('logs.last_seen_at', 'coalesce(feeds.observed_until, logs.observed_until)') }}
            > {{ lakeflow_monitor.threshold('dormant_days') }} * 86400,
            false
        ) as is_dormant,
        coalesce(settings.max_dropped_share, {{ lakeflow_monitor.threshold('max_dropped_share') }}) as max_dropped_share,
        coalesce(settings.max_lag_seconds, {{ lakeflow_monitor.threshold('max_lag_seconds') }}) as max_lag_seconds,
        coalesce(settings.anomaly_sensitivity, {{ lakeflow_monitor.threshold('anomaly_sensitivity') }}) as anomaly_sensitivity,
        coalesce(logs.source_name, case when logs.last_event_at is null then fleet.unread_source end) as source_name,
        logs.source_status,
        case
            when
                {{ lakeflow_monitor.is_in('settings.pipeline_name', excluded) }}
                or {{ lakeflow_monitor.is_in('lower(settings.pipeline_id)', excluded | map('lower') | list) }}
                then 'excluded'
            when logs.source_status in ('ok', 'empty') then 'read'
            when logs.source_status is not null then logs.source_status
            when logs.last_event_at is not null then 'removed'
            when fleet.unread_source is not null then 'unreadable'
            else 'read'
        end as coverage,
        logs.source_reason,
        feeds.newest_at as feed_newest_at,
        feeds.missed_limit_seconds as feed_missed_limit_seconds,
        feeds.read_at,
        coalesce(feeds.observed_until, logs.observed_until, least(logs.last_event_at, fleet.observed_until)) as observed_until
    from settings
    left join logs on settings.pipeline_id = logs.pipeline_id
    left join jobs on settings.pipeline_id = jobs.pipeline_id
    left join triggers on settings.pipeline_id = triggers.pipeline_id
    left join {{ ref('int_lakeflow__job_tags') }} as job_tags on settings.pipeline_id = job_tags.pipeline_id
    left join {{ ref('int_lakeflow__feeds') }} as feeds on logs.source_name = feeds.source_name
    cross join fleet
),

pipelines_with_urgency as (
    select
        *,
        not coalesce({{ lakeflow_monitor.is_listed('environment', 'non_production') }}, false) as is_production,
        coalesce(lower(tier) = {{ lakeflow_monitor.literal(lakeflow_monitor.setting('top_tier') | lower) }}, false) as is_top_tier
    from pipelines
)

select
    *,
    is_production and not coalesce({{ lakeflow_monitor.is_listed('tier', 'ticket_tiers') }}, false) as may_page,
    case
        when is_top_tier then -1
        when tier is null then 1e9
        else try_cast({{ lakeflow_monitor.regex_group('tier', '([0-9]{1,6})') }} as int)
    end as tier_rank,
    coalesce(is_declared_continuous, case when endless_since is not null then true end, is_configured_continuous) as is_continuous
from pipelines_with_urgency
where last_event_at is not null or source_status = 'unreadable' or is_missing
