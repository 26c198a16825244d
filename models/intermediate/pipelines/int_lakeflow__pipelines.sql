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
        max(spec) as spec,
        {{ lakeflow_monitor.join_distinct("concat_ws('|', flow_key, 'to ' || definition.output_dataset, definition.flow_type)") }} as definitions
    from {{ ref('int_lakeflow__pipeline_facts') }}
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
    where pipeline_key is not null
),

seen as (
    select
        coalesce(logged.pipeline_id, sources.pipeline_id) as pipeline_id,
        logged.newest_name.pipeline_name,
        logged.first_event_at,
        logged.last_event_at,
        logged.is_gateway,
        logged.spec,
        logged.definitions,
        sources.source_name,
        sources.status,
        sources.reason,
        sources.observed_until
    from logged
    full join sources on logged.pipeline_id = sources.pipeline_id
),

matched as (
    select
        coalesce(seen.pipeline_id, settings.pipeline_key) as pipeline_id,
        coalesce(seen.pipeline_name, settings.pipeline_name) as pipeline_name,
        coalesce(seen.is_gateway, false) as is_gateway,
        case
            when seen.is_gateway then true
            when seen.spec is not null then coalesce(seen.spec.is_continuous, false)
        end as is_continuous,
        {% for name in ['first_event_at', 'last_event_at', 'spec', 'definitions', 'source_name', 'status', 'reason', 'observed_until'] -%}
            seen.{{ name }},
        {% endfor -%}
        settings.pipeline_key,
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
    from seen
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
    matched.pipeline_id,
    matched.pipeline_name,
    matched.first_event_at,
    matched.last_event_at,
    matched.is_gateway,
    matched.is_continuous,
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
    coalesce(matched.source_name, case when matched.first_event_at is null then fleet.unread_source end) as source_name,
    case
        when
            {{ lakeflow_monitor.is_in('matched.pipeline_name', excluded) }}
            or {{ lakeflow_monitor.is_in('lower(matched.pipeline_id)', excluded | map('lower') | list) }}
            then 'excluded'
        when matched.status in ('ok', 'empty') then 'read'
        when matched.status is not null then matched.status
        when matched.first_event_at is not null then 'removed'
        when fleet.unread_source is not null then 'unreadable'
        else 'read'
    end as coverage,
    matched.reason as source_reason,
    coalesce(matched.observed_until, least(matched.last_event_at, fleet.observed_until)) as observed_until,
    md5(concat_ws(
        '|', cast(matched.is_gateway as string), cast(matched.is_continuous as string), 'in ' || matched.spec.default_catalog,
        matched.spec.default_schema, matched.definitions, '{{ lakeflow_monitor.setting("steady_minutes") }}'
    )) as basis
from matched
cross join fleet
where matched.first_event_at is not null or matched.status = 'unreadable' or matched.is_expected
