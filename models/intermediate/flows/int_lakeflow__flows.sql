-- One row per pipeline, table and flow: its totals over all updates, and how its last run stands.
{{ config(materialized='table') }}

with finished as (
    select
        *,
        -- The log is best effort: an update that completed has finished its flows, whether or not they said so.
        coalesce(
            last_run.status = 'COMPLETED'
            or (last_run.outcome = 'COMPLETED' and last_run.status not in ('FAILED', 'SKIPPED', 'STOPPED')),
            false
        ) as is_finished
    from {{ ref('int_lakeflow__flow_totals') }}
    where is_settled is null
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
