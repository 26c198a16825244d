-- One row per pipeline, table and flow: its totals over all updates, and how its last run stands.
{{ config(materialized='table') }}
{% set last_run = dict(
    update_number='update_number', update_id='update_id', status='status', outcome='outcome', is_live='is_live',
    failed_at='failed_at', error_message='error_message', backlog='backlog', latency='latency'
) %}

with runs as (
    select
        flows.*,
        updates.outcome,
        coalesce(updates.update_number, 0) as update_number,
        coalesce(updates.is_latest and updates.outcome is null, false) as is_live,
        updates.running_at is not null or updates.outcome = 'COMPLETED' as is_set_up
    from {{ ref('int_lakeflow__flow_runs') }} as flows
    left join {{ ref('int_lakeflow__updates') }} as updates
        on flows.pipeline_id = updates.pipeline_id and flows.update_id = updates.update_id
    where flows.table_name is not null and flows.is_counted
),

flows as (
    select
        pipeline_id,
        table_name,
        flow_name,
        max({{ lakeflow_monitor.struct_of(dict(update_number='update_number', phase='phase')) }}) as newest,
        max(update_number) filter (where is_defined and is_set_up) as defined_in,
        -- A flow that waits its turn, or is left out of a refresh, still stands as its run before did.
        max(case
            when status != 'EXCLUDED' and not (status = 'QUEUED' and is_live) then {{ lakeflow_monitor.struct_of(last_run) }}
        end) as last_run,
        max(case
            when {{ lakeflow_monitor.item_at('recent_heartbeats', 2) }} is not null
                then {{ lakeflow_monitor.struct_of(dict(update_number='update_number', micros='recent_heartbeats')) }}
        end) as heartbeats,
        max(last_event_at) as last_event_at,
        max(last_report_at) as last_report_at,
        max(last_change_at) as last_change_at,
        max(source_changed_at) as source_changed_at,
        {{ lakeflow_monitor.total('rows_output') }} as rows_output,
        {{ lakeflow_monitor.total('rows_upserted') }} as rows_upserted,
        {{ lakeflow_monitor.total('rows_deleted') }} as rows_deleted,
        {{ lakeflow_monitor.total('rows_dropped') }} as rows_dropped,
        {{ lakeflow_monitor.total('bytes_output') }} as bytes_output
    from runs
    group by pipeline_id, table_name, flow_name
),

finished as (
    select
        *,
        -- The log is best effort: an update that completed has finished its flows, whether or not they said so.
        coalesce(
            last_run.status = 'COMPLETED'
            or (last_run.outcome = 'COMPLETED' and last_run.status not in ('FAILED', 'SKIPPED', 'STOPPED')),
            false
        ) as is_finished
    from flows
)

select
    pipeline_id,
    table_name,
    flow_name,
    newest.phase,
    last_run.update_id,
    last_run.status,
    last_run.failed_at,
    last_run.error_message,
    is_finished,
    last_event_at,
    last_report_at,
    last_change_at,
    source_changed_at,
    rows_output,
    rows_upserted,
    rows_deleted,
    rows_dropped,
    bytes_output,
    last_run.latency.latency_seconds,
    last_run.latency.batch_seconds,
    -- A materialized view reports its backlog as it starts, and never clears it.
    {% for name in ['backlog_bytes', 'backlog_records', 'backlog_files', 'backlog_seconds'] -%}
        case when not is_finished then last_run.backlog.{{ name }} end as {{ name }},
    {% endfor -%}
    heartbeats.update_number as heartbeats_update_number,
    heartbeats.micros as recent_heartbeats,
    greatest(last_run.latency.event_at, last_run.backlog.event_at) as measured_at,
    coalesce(last_run.is_live, false) as is_in_live_update,
    newest.update_number >= coalesce(max(defined_in) over (partition by pipeline_id), 0) as is_current
from finished
