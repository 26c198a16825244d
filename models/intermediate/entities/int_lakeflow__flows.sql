-- One row per pipeline, table and flow: its totals over all updates, and how its last run stands.
{{ config(materialized='table') }}

with runs as (
    select
        flows.*,
        -- A helper that serves no one table goes by its own name, so that its failure can be told.
        coalesce(flows.table_name, flows.flow_name) as subject_name,
        updates.is_attended,
        updates.started_at as update_started_at,
        -- An update that is still under way may be waiting for a table. A continuous one never ends, so its definitions must tell.
        updates.succeeded_at is not null and updates.trigger_cause is not null and updates.lists_every_flow and not updates.is_partial
        and not flows.is_helper and (flows.defined_at is not null or not updates.is_continuous) as is_in_whole_success,
        coalesce(updates.update_number, 0) as update_number,
        coalesce(updates.is_latest and updates.outcome is null, false) as is_live,
        updates.lists_every_flow and (updates.running_at is not null or updates.outcome = 'COMPLETED') as defines_pipeline,
        -- Updates that do not count for health come before those that do.
        coalesce(updates.update_number, updates.start_order - 1e9, -1e9) as run_order
    from {{ ref('int_lakeflow__flow_runs') }} as flows
    left join {{ ref('int_lakeflow__updates') }} as updates
        on flows.pipeline_id = updates.pipeline_id and flows.update_key = updates.update_id
    where (flows.table_name is not null or flows.is_helper) and not flows.is_dry_run and not flows.is_after_clock
),

runs_with_turns as (
    select
        *,
        -- A flow that waits its turn, or is left out of a refresh, still stands as its run before did.
        case when status != 'EXCLUDED' and not (status = 'QUEUED' and is_live) then run_order end as turn,
        case when defined_at is not null and defines_pipeline then update_number else 0 end as defining_number
    from runs
)

select
    pipeline_id,
    subject_name as table_name,
    flow_name,
    is_helper,
    count(table_name) > 0 as has_table,
    max_by(phase, run_order) as phase,
    -- A flow is current unless the pipeline has been defined without it since its last run.
    max(update_number) >= max(max(defining_number)) over (partition by pipeline_id) as is_current,
    case
        when max(update_started_at) < max(max(case when is_in_whole_success then update_started_at end)) over (partition by pipeline_id)
            then max(max(case when is_in_whole_success then update_started_at end)) over (partition by pipeline_id)
    end as left_out_at,
    max(last_event_at) as last_event_at,
    min(started_at) as first_started_at,
    max(started_at) as last_started_at,
    max(last_report_at) filter (where table_name is not null) as last_report_at,
    max(last_change_at) filter (where not is_helper) as last_change_at,
    max(refreshed_at) filter (where not is_helper) as last_refreshed_at,
    max(source_changed_at) as source_changed_at,

    {{ lakeflow_monitor.total('rows_output') }} as rows_output,
    {{ lakeflow_monitor.total('rows_upserted') }} as rows_upserted,
    {{ lakeflow_monitor.total('rows_deleted') }} as rows_deleted,
    {{ lakeflow_monitor.total('rows_dropped') }} as rows_dropped,
    {{ lakeflow_monitor.total('bytes_output') }} as bytes_output,

    {{ lakeflow_monitor.max_by('status', 'turn') }} as status,
    {{ lakeflow_monitor.max_by('failed_at', 'turn') }} as failed_at,
    {{ lakeflow_monitor.max_by('coalesce(error_message, failure_message)', 'turn') }} as error_message,
    {{ lakeflow_monitor.max_by('root_cause', 'turn') }} as root_cause,
    {{ lakeflow_monitor.max_by('blames_upstream', 'turn') }} as blames_upstream,
    {{ lakeflow_monitor.max_by('is_attended', 'turn') }} as is_attended,
    coalesce({{ lakeflow_monitor.max_by('has_finished', 'turn') }}, false) as is_finished,
    coalesce({{ lakeflow_monitor.max_by('is_live', 'turn') }}, false) as is_in_live_update,
    {{ lakeflow_monitor.max_by('measured_at', 'turn') }} as measured_at,
    {{ lakeflow_monitor.max_by('latency_seconds', 'turn') }} as latency_seconds,
    {{ lakeflow_monitor.max_by('batch_seconds', 'turn') }} as batch_seconds,
    {{ lakeflow_monitor.max_by('case when has_true_backlog then backlog_bytes end', 'turn') }} as backlog_bytes,
    {{ lakeflow_monitor.max_by('case when has_true_backlog then backlog_records end', 'turn') }} as backlog_records,
    {{ lakeflow_monitor.max_by('case when has_true_backlog then backlog_files end', 'turn') }} as backlog_files,
    {{ lakeflow_monitor.max_by('case when has_true_backlog then backlog_seconds end', 'turn') }} as backlog_seconds
from runs_with_turns
group by pipeline_id, subject_name, flow_name, is_helper
