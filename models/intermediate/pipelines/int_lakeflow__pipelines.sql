-- One row per pipeline that has events, an unreadable log, or a declared interval: what it is, whose, and its clock.
{{ config(materialized='table') }}
{% set excluded = lakeflow_monitor.setting('exclude_pipelines') %}

with logged as (
    select
        pipeline_id,
        max(newest_name) as newest_name,
        min(first_event_at) as first_event_at,
        max(last_event_at) as last_event_at,
        bool_or(is_gateway) as is_gateway,
        max(creation) filter (
            where creation.has_config and creation.is_validate_only is not true and creation.is_explore_only is not true
        ) as spec
    from {{ ref('int_lakeflow__update_facts') }}
    group by pipeline_id
),

sources as (
    select * from {{ ref('int_lakeflow__pipeline_sources') }}
    qualify row_number() over (
        partition by pipeline_id
        order by
            case status when 'ok' then 1 when 'empty' then 1 when 'unreadable' then 2 else 3 end,
            observed_until desc nulls last,
            source_name asc
    ) = 1
),

-- A pipeline that no source has brought is judged by the fleet, unless a log that was never read might hold it.
fleet as (
    select
        coalesce({{ lakeflow_monitor.from_micros(lakeflow_monitor.setting('as_of')) }}, max(observed_until), max(last_read_at))
            as observed_until,
        min(source_name) filter (
            where status = 'unreadable' and last_read_at is null and source_kind != 'pipeline_id'
        ) as unread_source
    from {{ ref('int_lakeflow__collection_state') }}
    where status != 'removed'
),

settings as (
    select * from {{ ref('stg_lakeflow__pipeline_settings') }}
),

known as (
    select pipeline_id from logged
    union distinct
    select pipeline_id from sources
    where status = 'unreadable'
    union distinct
    select coalesce(sources.pipeline_id, settings.pipeline_key) as pipeline_id
    from settings
    left join sources on lower(settings.pipeline_key) = lower(sources.pipeline_id)
    where
        settings.expected_interval_seconds is not null
        and settings.pipeline_key is not null
        and not settings.is_retired
        and lower(settings.pipeline_key) not in (select lower(logged.pipeline_id) from logged)
        and lower(settings.pipeline_key) not in (select lower(coalesce(logged.newest_name.pipeline_name, '')) from logged)
),

matched as (
    select
        known.pipeline_id,
        coalesce(logged.newest_name.pipeline_name, settings.pipeline_name) as pipeline_name,
        logged.first_event_at,
        logged.last_event_at,
        logged.is_gateway,
        logged.spec,
        settings.pipeline_key,
        settings.owner,
        settings.tier,
        settings.expected_interval_seconds,
        settings.heartbeat_seconds,
        settings.paired_gateway,
        settings.muted_until,
        settings.is_retired,
        settings.max_dropped_share,
        settings.max_lag_seconds
    from known
    left join logged on known.pipeline_id = logged.pipeline_id
    left join settings
        on lower(settings.pipeline_key) in (lower(known.pipeline_id), lower(logged.newest_name.pipeline_name))
    -- A row that gives the id outranks one that gives the name. The rest only settles repeated rows.
    qualify row_number() over (
        partition by known.pipeline_id
        order by
            lower(settings.pipeline_key) = lower(known.pipeline_id) desc nulls last, settings.is_retired asc,
            settings.muted_until asc nulls first, settings.expected_interval_seconds asc nulls last,
            settings.owner asc nulls last, settings.tier asc nulls last
    ) = 1
)

select
    matched.pipeline_id,
    matched.pipeline_name,
    matched.first_event_at,
    matched.last_event_at,
    coalesce(matched.is_gateway, false) as is_gateway,
    case
        when matched.is_gateway then true
        when matched.spec is not null then coalesce(matched.spec.is_continuous, false)
    end as is_continuous,
    matched.spec.default_catalog,
    matched.spec.default_schema,
    coalesce(matched.spec.has_progress_events, true) as has_progress_events,
    nullif(matched.spec.configured_heartbeat_seconds, 0) as configured_heartbeat_seconds,
    matched.heartbeat_seconds as declared_heartbeat_seconds,
    coalesce(matched.paired_gateway, matched.spec.gateway_id) as paired_gateway,
    matched.pipeline_key,
    matched.owner,
    matched.tier,
    matched.expected_interval_seconds,
    matched.muted_until,
    coalesce(matched.is_retired, false) as is_retired,
    coalesce(matched.max_dropped_share, {{ lakeflow_monitor.threshold('max_dropped_share') }}) as max_dropped_share,
    coalesce(matched.max_lag_seconds, {{ lakeflow_monitor.threshold('max_lag_seconds') }}) as max_lag_seconds,
    coalesce(sources.source_name, case when matched.first_event_at is null then fleet.unread_source end) as source_name,
    case
        when
            {{ lakeflow_monitor.is_among('matched.pipeline_name', excluded) }}
            or {{ lakeflow_monitor.is_among('lower(matched.pipeline_id)', excluded | map('lower') | list) }}
            then 'excluded'
        when sources.status in ('ok', 'empty') then 'read'
        when sources.status is not null then sources.status
        when matched.first_event_at is not null then 'removed'
        when fleet.unread_source is not null then 'unreadable'
        else 'read'
    end as coverage,
    sources.reason as source_reason,
    coalesce(sources.observed_until, least(matched.last_event_at, fleet.observed_until)) as observed_until
from matched
left join sources on matched.pipeline_id = sources.pipeline_id
cross join fleet
