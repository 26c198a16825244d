-- Up to two rows per pipeline, table and flow: its runs folded over all updates, and over the settled ones alone.
-- The next build starts from the latter: see macros/modelling/stale_updates.sql.
{{ config(materialized='lakeflow_increment', meta={'replaces': true}) }}
{% set stale = lakeflow_monitor.unfolded_updates() %}
{% set last_run = dict(
    update_number='update_number', update_id='update_id', status='status', outcome='outcome', is_live='is_live',
    failed_at='failed_at', error_message='error_message', backlog='backlog', latency='latency'
) %}
{% set times = ['revised_at', 'last_event_at', 'last_report_at', 'last_change_at', 'source_changed_at'] %}
{% set deltas = ['rows_output', 'rows_upserted', 'rows_deleted', 'rows_dropped', 'bytes_output'] %}

with flows as (
    select * from {{ ref('int_lakeflow__flow_runs') }}
    where {{ lakeflow_monitor.is_stale(stale, 'update_key') }} and table_name is not null and is_counted
),

runs as (
    select
        flows.*,
        updates.outcome,
        updates.revised_at,
        coalesce(updates.is_settled, false) as is_settled,
        coalesce(updates.update_number, 0) as update_number,
        coalesce(updates.is_latest and updates.outcome is null, false) as is_live,
        updates.running_at is not null or updates.outcome = 'COMPLETED' as is_set_up
    from flows
    left join {{ ref('int_lakeflow__update_history') }} as updates
        on flows.pipeline_id = updates.pipeline_id and flows.update_key = updates.update_id
),

parts as (
    select
        pipeline_id,
        table_name,
        flow_name,
        is_settled,
        {{ lakeflow_monitor.struct_of(dict(update_number='update_number', phase='phase')) }} as newest,
        {{ (times + deltas) | join(', ') }},
        case when is_defined and is_set_up then update_number end as defined_in,
        -- A flow that waits its turn, or is left out of a refresh, still stands as its run before did.
        case
            when status != 'EXCLUDED' and not (status = 'QUEUED' and is_live) then {{ lakeflow_monitor.struct_of(last_run) }}
        end as last_run,
        case
            when {{ lakeflow_monitor.item_at('recent_heartbeats', 2) }} is not null
                then {{ lakeflow_monitor.struct_of(dict(update_number='update_number', micros='recent_heartbeats')) }}
        end as heartbeats
    from runs
    {% if stale is not none %}
        union all
        {{ lakeflow_monitor.settled_rows(stale) }}
    {% endif %}
)

select
    pipeline_id,
    table_name,
    flow_name,
    is_settled,
    max(newest) as newest,
    {% for time in times -%}
        max({{ time }}) as {{ time }},
    {% endfor -%}
    {% for delta in deltas -%}
        {{ lakeflow_monitor.total(delta) }} as {{ delta }},
    {% endfor -%}
    max(defined_in) as defined_in,
    max(last_run) as last_run,
    max(heartbeats) as heartbeats
from parts
group by pipeline_id, table_name, flow_name, rollup(is_settled)
having is_settled is not false
