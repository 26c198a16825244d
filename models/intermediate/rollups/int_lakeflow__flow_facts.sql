-- One row per pipeline, update and flow: a rollup, see macros/modelling/increments.sql. A missing update or flow has the key ''.
{{ config(materialized='lakeflow_increment', meta={'key': ['pipeline_id', 'update_key', 'flow_key']}) }}
{% set failure = ['error_message', 'error_class', 'root_cause', 'root_cause_class'] %}
{% set deltas = ['rows_output', 'rows_upserted', 'rows_deleted', 'rows_dropped', 'bytes_output', 'executor_ms'] %}
{% set backlog = ['backlog_bytes', 'backlog_records', 'backlog_files', 'backlog_seconds'] %}

with flow_events as (
    select
        *,
        coalesce(rows_output, rows_upserted, rows_deleted) is not null as has_counts,
        -- Time reports have neither a status nor counts, and go on after a flow has ended.
        is_stable and (
            coalesce(flow_status, snapshot_status) not in ('QUEUED', 'EXCLUDED', 'SKIPPED')
            or coalesce(rows_output, rows_upserted, rows_deleted) is not null
        ) as is_report
    from {{ ref('stg_lakeflow__events') }}
    where
        {{ lakeflow_monitor.is_newly_loaded() }}
        and (
            event_type in ('flow_progress', 'flow_definition')
            or snapshot_status is not null
            or coalesce(rows_output, rows_upserted, rows_deleted, rows_dropped) is not null
            or dataset_type = 'VIEW'
        )
),

new_events as (
    select
        pipeline_id,
        coalesce(update_id, '') as update_key,
        -- A view's flow bears the view's name.
        coalesce(defined_dataset, flow_name, '') as flow_key,
        loaded_at,
        event_at as last_event_at,
        case when is_report then event_at end as started_at,
        case when is_report then event_at end as last_report_at,
        case when greatest(rows_output, rows_upserted, rows_deleted) > 0 then event_at end as last_change_at,
        origin_table,
        coalesce(dataset_type = 'VIEW' or flow_type = 'VIEW', false) as is_view,
        is_snapshot,
        coalesce(has_counts and flow_status is distinct from 'COMPLETED', false) as has_running_counts,
        {{ lakeflow_monitor.stamped(['output_dataset', 'flow_type'], "event_type = 'flow_definition'") }} as definition,
        {{ lakeflow_monitor.stamped(['flow_status'], 'is_stable and flow_status is not null') }} as latest_status,
        {{ lakeflow_monitor.stamped(['flow_status', 'message'],
            "is_stable and flow_status in ('COMPLETED', 'FAILED', 'SKIPPED', 'STOPPED', 'CANCELLED')") }} as ending,
        {{ lakeflow_monitor.stamped(['snapshot_status'], 'is_stable and snapshot_status is not null') }} as latest_snapshot,
        {{ lakeflow_monitor.stamped(['flow_id']) }} as first_id,
        {{ lakeflow_monitor.stamped(['flow_id']) }} as last_id,
        {{ lakeflow_monitor.stamped(failure, 'is_stable and error_message is not null') }} as first_exception,
        {{ lakeflow_monitor.stamped(failure, 'is_stable and error_message is not null') }} as last_exception,
        {{ lakeflow_monitor.stamped(backlog, 'coalesce(' ~ backlog | join(', ') ~ ') is not null') }} as backlog,
        {{ lakeflow_monitor.stamped(['latency_seconds', 'batch_seconds'], 'coalesce(latency_seconds, batch_seconds) is not null') }}
            as latency,
        source_changed_at,
        {{ deltas | join(', ') }},
        case
            when is_report and snapshot_status is null and (level = 'METRICS' or (is_gateway and has_counts))
                then {{ lakeflow_monitor.array_of(lakeflow_monitor.micros('event_at')) }}
        end as recent_heartbeats
    from flow_events
),

parts as (
    {{ lakeflow_monitor.with_stored_rows('new_events') }}
)

select
    pipeline_id,
    update_key,
    flow_key,
    max(loaded_at) as loaded_at,
    max(last_event_at) as last_event_at,
    min(started_at) as started_at,
    max(last_report_at) as last_report_at,
    max(last_change_at) as last_change_at,
    max(origin_table) as origin_table,
    bool_or(is_view) as is_view,
    bool_or(is_snapshot) as is_snapshot,
    bool_or(has_running_counts) as has_running_counts,
    max(definition) as definition,
    max(latest_status) as latest_status,
    max(ending) as ending,
    max(latest_snapshot) as latest_snapshot,
    min(first_id) as first_id,
    max(last_id) as last_id,
    min(first_exception) as first_exception,
    max(last_exception) as last_exception,
    max(backlog) as backlog,
    max(latency) as latency,
    max(source_changed_at) as source_changed_at,
    {% for delta in deltas -%}
        {{ lakeflow_monitor.total(delta) }} as {{ delta }},
    {% endfor -%}
    {{ lakeflow_monitor.largest_items('recent_heartbeats', 10) }} as recent_heartbeats
from parts
group by pipeline_id, update_key, flow_key
