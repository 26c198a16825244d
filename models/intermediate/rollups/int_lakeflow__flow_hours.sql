-- One row per pipeline, update, flow and hour with a count or a gauge: a rollup, see macros/modelling/increments.sql.
{{ config(
    materialized='lakeflow_increment',
    meta={'key': ['event_hour', 'pipeline_id', 'update_key', 'flow_key'], 'cluster_by': ['event_hour']}
) }}
{% set deltas = ['rows_output', 'rows_upserted', 'rows_deleted', 'rows_dropped', 'bytes_output'] %}
{% set gauges = ['backlog_bytes', 'backlog_records', 'backlog_files', 'backlog_seconds', 'latency_seconds'] %}

with new_events as (
    select
        pipeline_id,
        coalesce(update_id, '') as update_key,
        coalesce(flow_name, '') as flow_key,
        {{ lakeflow_monitor.utc_hour('event_at') }} as event_hour,
        loaded_at,
        cast(case when coalesce({{ deltas | join(', ') }}) is null then 0 else 1 end as bigint) as report_count,
        case when greatest(rows_output, rows_upserted, rows_deleted) > 0 then event_at end as first_change_at,
        case when greatest(rows_output, rows_upserted, rows_deleted) > 0 then event_at end as last_change_at,
        {{ deltas | join(', ') }},
        {{ lakeflow_monitor.stamped(gauges[:4], 'coalesce(' ~ gauges[:4] | join(', ') ~ ') is not null') }} as backlog,
        {{ lakeflow_monitor.stamped(['latency_seconds']) }} as latency,
        backlog_seconds as peak_backlog_seconds,
        latency_seconds as peak_latency_seconds
    from {{ ref('stg_lakeflow__events') }}
    where {{ lakeflow_monitor.is_newly_loaded() }} and coalesce({{ (deltas + gauges) | join(', ') }}) is not null
),

parts as (
    {{ lakeflow_monitor.with_stored_rows('new_events') }}
)

select
    pipeline_id,
    update_key,
    flow_key,
    event_hour,
    max(loaded_at) as loaded_at,
    {{ lakeflow_monitor.total('report_count') }} as report_count,
    min(first_change_at) as first_change_at,
    max(last_change_at) as last_change_at,
    {% for delta in deltas -%}
        {{ lakeflow_monitor.total(delta) }} as {{ delta }},
    {% endfor -%}
    max(backlog) as backlog,
    max(latency) as latency,
    max(peak_backlog_seconds) as peak_backlog_seconds,
    max(peak_latency_seconds) as peak_latency_seconds
from parts
group by pipeline_id, update_key, flow_key, event_hour
