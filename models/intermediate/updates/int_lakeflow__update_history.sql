-- One row per update: when it ran, how it ended, what it moved, and its place among the pipeline's updates.
-- A build works out only the stale ones: see macros/modelling/stale_updates.sql.
{{ config(materialized='lakeflow_increment', meta={'key': ['pipeline_id', 'update_id'], 'read_through': 'int_lakeflow__updates'}) }}
{% set stale = lakeflow_monitor.stale_updates() %}
{% set oldest_first = 'partition by pipeline_id order by started_at, update_id' %}
{% set newer = 'partition by pipeline_id order by started_at desc, update_id desc rows between unbounded preceding and 1 preceding' %}

with logged as (
    select * from {{ ref('int_lakeflow__update_log') }}
    where {{ lakeflow_monitor.is_stale(stale, 'update_id') }}
),

flows as (
    select * from {{ ref('int_lakeflow__update_work') }}
    where {{ lakeflow_monitor.is_stale(stale, 'update_id') }}
),

-- Counting goes on from the settled updates.
settled as (
    {% if stale is none %}
        {{ lakeflow_monitor.no_rows({'pipeline_id': 'string', 'real_updates': 'bigint', 'good_updates': 'bigint'}) }}
    {% else %}
        select
            pipeline_id,
            max(update_number) as real_updates,
            max(good_updates_so_far) as good_updates
        from ({{ lakeflow_monitor.settled_rows(stale) }}) as settled_rows
        group by pipeline_id
    {% endif %}
),

dated as (
    select
        updates.*,
        pipelines.observed_until,
        pipelines.basis,
        least(coalesce(updates.created_at, updates.first_event_at), updates.ended_at) as started_at,
        pipelines.is_gateway or coalesce(updates.is_continuous, pipelines.is_continuous, false) as runs_continuously,
        -- An export can begin with the last metrics of an update that ended before it.
        coalesce(updates.created_at, updates.first_state_at, updates.ended_at, updates.first_progress_at) is null as is_stray,
        updates.is_validate_only or updates.is_explore_only or updates.is_maintenance as is_dry
    from logged as updates
    inner join {{ ref('int_lakeflow__pipelines') }} as pipelines on updates.pipeline_id = pipelines.pipeline_id
),

marked as (
    select
        *,
        not is_stray and started_at <= observed_until as has_begun,
        not is_stray and started_at <= observed_until and not is_dry as is_real
    from dated
),

placed as (
    select
        *,
        count(case when is_real then 1 end) over ({{ newer }}) as newer_real_updates,
        count(case when has_begun then 1 end) over ({{ newer }}) as newer_updates,
        count(case when is_real then 1 end) over ({{ oldest_first }} rows unbounded preceding) as real_updates_so_far
    from marked
),

judged as (
    select
        *,
        -- A validation does not displace a real update.
        ended_at is null and case when is_real then newer_real_updates else newer_updates end > 0 as is_abandoned
    from placed
),

timed as (
    select
        *,
        greatest(
            started_at, coalesce(ended_at, case when is_abandoned or is_stray then last_event_at else observed_until end)
        ) as stopped_at,
        {{ lakeflow_monitor.add_seconds('coalesce(running_at, first_progress_at)', lakeflow_monitor.setting('steady_minutes') * 60) }}
            as steady_at
    from judged
),

phased as (
    select
        *,
        greatest(started_at, least(setup_at, stopped_at)) as waited_until,
        greatest(started_at, least(running_at, stopped_at)) as set_up_until,
        case
            when not is_real then null
            when runs_continuously and steady_at <= stopped_at then steady_at
            when outcome = 'COMPLETED' then ended_at
        end as proved_good_at
    from timed
)

select
    phased.pipeline_id,
    phased.update_id,
    phased.request_id,
    phased.outcome,
    phased.trigger_cause,
    phased.dbr_version,
    phased.compute_type,
    phased.is_full_refresh,
    phased.has_full_refresh_selection,
    phased.is_validate_only,
    phased.is_explore_only,
    phased.is_development,
    phased.runs_continuously as is_continuous,
    phased.is_real,
    phased.is_abandoned,
    phased.started_at,
    phased.ended_at,
    phased.proved_good_at,
    phased.event_count,
    phased.error_count,
    coalesce(phased.outcome, phased.latest_state) as run_status,
    coalesce(phased.running_at, phased.first_progress_at) as running_at,
    case when phased.is_real then coalesce(settled.real_updates, 0) + phased.real_updates_so_far end as update_number,
    phased.is_real and phased.newer_real_updates = 0 as is_latest,
    -- Failures with the same count have no good update between them.
    coalesce(settled.good_updates, 0) + count(phased.proved_good_at) over (
        partition by phased.pipeline_id order by phased.started_at, phased.update_id rows unbounded preceding
    ) as good_updates_so_far,
    {{ lakeflow_monitor.seconds_between('phased.started_at', 'phased.stopped_at') }} as duration_seconds,
    {% for name, start, stop in [('waiting', 'started_at', 'waited_until'), ('setup', 'waited_until', 'set_up_until'),
        ('running', 'set_up_until', 'stopped_at')] -%}
        case
            when phased.first_state_at is not null then {{ lakeflow_monitor.seconds_between('phased.' ~ start, 'phased.' ~ stop) }}
        end as {{ name }}_seconds,
    {% endfor -%}
    {% for name in ['tables_processed', 'rows_output', 'rows_upserted', 'rows_deleted', 'rows_dropped'] -%}
        coalesce(flows.{{ name }}, 0) as {{ name }},
    {% endfor -%}
    -- The update's own error usually only says that a flow failed, so the flow's exception comes first.
    {% for name in ['error_class', 'error_message', 'root_cause_class', 'root_cause'] -%}
        case
            when coalesce(phased.outcome, '') != 'FAILED' then null
            when flows.error_message is not null then flows.{{ name }}
            else phased.{{ name }}
        end as {{ name }},
    {% endfor -%}
    flows.failed_flow,
    flows.failed_table,
    flows.skipped_flows,
    phased.basis,
    phased.newer_real_updates >= {{ lakeflow_monitor.updates_until_settled() }} as is_settled,
    -- A load is done with only when both rollups hold it.
    case when flows.loaded_at is not null then least(phased.loaded_at, flows.loaded_at) end as loaded_at,
    {{ lakeflow_monitor.revision_time() }} as revised_at
from phased
left join settled on phased.pipeline_id = settled.pipeline_id
left join flows on phased.pipeline_id = flows.pipeline_id and phased.update_id = flows.update_id
