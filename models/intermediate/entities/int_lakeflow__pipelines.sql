-- One row per pipeline that has events, an unreadable log, or a declared interval: what it is, whose, and its clock.
{{ config(materialized='table') }}
{% set excluded = lakeflow_monitor.setting('exclude_pipelines') %}

with hours as (
    select * from {{ ref('int_lakeflow__update_hours') }}
),

logged_pipelines as (
    select
        pipeline_id,
        min(first_event_at) filter (where not is_after_clock) as first_event_at,
        max(last_event_at) as last_event_at,
        coalesce(bool_or(is_gateway and not is_after_clock), false) as is_gateway,
        coalesce(max(named_at) filter (where not is_after_clock), min(named_at)) as named_at,
        max(created_at) filter (
            where has_config and not is_after_clock and is_validate_only is not true and is_explore_only is not true
        ) as configured_at
    from hours
    group by pipeline_id
),

names as (
    select
        hours.pipeline_id,
        max(hours.pipeline_name) as pipeline_name
    from hours
    inner join logged_pipelines on hours.pipeline_id = logged_pipelines.pipeline_id and hours.named_at = logged_pipelines.named_at
    group by hours.pipeline_id
),

configurations as (
    select hours.*
    from hours
    inner join logged_pipelines on hours.pipeline_id = logged_pipelines.pipeline_id and hours.created_at = logged_pipelines.configured_at
    where hours.has_config and hours.is_validate_only is not true and hours.is_explore_only is not true
    qualify row_number() over (partition by hours.pipeline_id order by hours.update_key desc) = 1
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
    where pipeline_key is not null
),

seen_pipelines as (
    select
        coalesce(logged_pipelines.pipeline_id, sources.pipeline_id) as pipeline_id,
        names.pipeline_name,
        logged_pipelines.first_event_at,
        logged_pipelines.last_event_at,
        logged_pipelines.is_gateway,
        sources.source_name,
        sources.status,
        sources.reason,
        sources.observed_until
    from logged_pipelines
    left join names on logged_pipelines.pipeline_id = names.pipeline_id
    full join sources on logged_pipelines.pipeline_id = sources.pipeline_id
),

pipelines_with_settings as (
    select
        coalesce(seen.pipeline_id, settings.pipeline_key) as pipeline_id,
        coalesce(seen.pipeline_name, settings.pipeline_name) as pipeline_name,
        coalesce(seen.is_gateway, false) as is_gateway,
        seen.first_event_at,
        seen.last_event_at,
        seen.source_name,
        seen.status,
        seen.reason,
        seen.observed_until,
        settings.owner,
        settings.tier,
        settings.expected_interval_seconds,
        settings.heartbeat_seconds,
        settings.paired_gateway,
        settings.muted_until,
        settings.is_retired,
        settings.max_dropped_share,
        settings.max_lag_seconds,
        bool_or(settings.expected_interval_seconds is not null and not settings.is_retired)
            over (partition by coalesce(seen.pipeline_id, settings.pipeline_key)) as is_expected
    from seen_pipelines as seen
    full join settings on lower(settings.pipeline_key) in (lower(seen.pipeline_id), lower(seen.pipeline_name))
    -- A row that gives the id outranks one that gives the name. The rest only settles repeated rows.
    qualify row_number() over (
        partition by coalesce(seen.pipeline_id, settings.pipeline_key)
        order by
            lower(settings.pipeline_key) = lower(seen.pipeline_id) desc nulls last, settings.is_retired asc,
            settings.muted_until asc nulls first, settings.expected_interval_seconds asc nulls last,
            settings.owner asc nulls last, settings.tier asc nulls last
    ) = 1
)

select
    pipelines.pipeline_id,
    pipelines.pipeline_name,
    pipelines.first_event_at,
    pipelines.last_event_at,
    pipelines.is_gateway,
    case
        when pipelines.is_gateway then true
        when configurations.has_config then coalesce(configurations.is_continuous, false)
    end as is_continuous,
    configurations.default_catalog,
    configurations.default_schema,
    coalesce(configurations.has_progress_events, true) as has_progress_events,
    -- A gateway accepts no other value.
    case
        when configurations.configured_heartbeat_seconds between 30 and 3600 then configurations.configured_heartbeat_seconds
    end as configured_heartbeat_seconds,
    pipelines.heartbeat_seconds as declared_heartbeat_seconds,
    coalesce(pipelines.paired_gateway, configurations.gateway_id) as paired_gateway,
    pipelines.owner,
    pipelines.tier,
    pipelines.expected_interval_seconds,
    pipelines.muted_until,
    coalesce(pipelines.is_retired, false) as is_retired,
    coalesce(pipelines.max_dropped_share, {{ lakeflow_monitor.threshold('max_dropped_share') }}) as max_dropped_share,
    coalesce(pipelines.max_lag_seconds, {{ lakeflow_monitor.threshold('max_lag_seconds') }}) as max_lag_seconds,
    coalesce(pipelines.source_name, case when pipelines.last_event_at is null then fleet.unread_source end) as source_name,
    case
        when
            {{ lakeflow_monitor.is_in('pipelines.pipeline_name', excluded) }}
            or {{ lakeflow_monitor.is_in('lower(pipelines.pipeline_id)', excluded | map('lower') | list) }}
            then 'excluded'
        when pipelines.status in ('ok', 'empty') then 'read'
        when pipelines.status is not null then pipelines.status
        when pipelines.last_event_at is not null then 'removed'
        when fleet.unread_source is not null then 'unreadable'
        else 'read'
    end as coverage,
    pipelines.reason as source_reason,
    coalesce(pipelines.observed_until, least(pipelines.last_event_at, fleet.observed_until)) as observed_until
from pipelines_with_settings as pipelines
left join configurations on pipelines.pipeline_id = configurations.pipeline_id
cross join fleet
where pipelines.last_event_at is not null or pipelines.status = 'unreadable' or pipelines.is_expected
