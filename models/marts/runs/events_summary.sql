-- One row per update.
{{ config(grants=lakeflow_monitor.grants()) }}

with flow_totals as (
    select
        pipeline_id,
        update_key,
        is_after_clock,
        count(distinct table_name) filter (where started_at is not null and counts_rows) as tables_processed,
        {{ lakeflow_monitor.total('coalesce(rows_output, 0)') }} as rows_output,
        {{ lakeflow_monitor.total('coalesce(rows_upserted, 0)') }} as rows_upserted,
        {{ lakeflow_monitor.total('coalesce(rows_deleted, 0)') }} as rows_deleted,
        {{ lakeflow_monitor.total('coalesce(rows_dropped, 0)') }} as rows_dropped
    from {{ ref('int_lakeflow__flow_runs') }}
    group by pipeline_id, update_key, is_after_clock
)

select
    pipelines.pipeline_name,
    updates.pipeline_id,
    updates.update_id,
    updates.run_status,
    updates.trigger_cause,
    updates.is_full_refresh,
    updates.dbr_version,
    updates.compute_type,
    updates.started_at as run_start_time,
    updates.ended_at as run_end_time,
    updates.duration_seconds / 60 as duration_minutes,
    coalesce(flow_totals.tables_processed, 0) as tables_processed,
    coalesce(flow_totals.rows_upserted, 0) as total_upserted_rows,
    coalesce(flow_totals.rows_deleted, 0) as total_deleted_rows,
    coalesce(flow_totals.rows_output + flow_totals.rows_upserted + flow_totals.rows_deleted, 0) as total_rows_affected,
    coalesce(flow_totals.rows_dropped, 0) as total_dropped_records,
    coalesce(flow_totals.rows_output, 0) as total_output_rows,
    updates.duration_seconds,
    updates.waiting_seconds,
    updates.setup_seconds,
    updates.running_seconds,
    facts.is_validate_only,
    facts.is_explore_only,
    updates.is_development,
    updates.is_continuous,
    updates.is_abandoned,
    facts.request_id,
    facts.event_count,
    facts.error_count,
    failures.error_class,
    failures.error_message,
    pipelines.owner,
    updates.cancellation_cause,
    updates.is_partial,
    updates.is_attended,
    pipelines.workspace_id,
    facts.is_test_only,
    facts.is_rewind,
    facts.is_dry_run
from {{ ref('int_lakeflow__updates') }} as updates
inner join {{ ref('int_lakeflow__pipelines') }} as pipelines on updates.pipeline_id = pipelines.pipeline_id
inner join {{ ref('int_lakeflow__update_facts') }} as facts
    on updates.pipeline_id = facts.pipeline_id and updates.update_id = facts.update_key
left join {{ ref('int_lakeflow__failures') }} as failures
    on updates.pipeline_id = failures.pipeline_id and updates.update_id = failures.update_id
left join flow_totals
    on
        updates.pipeline_id = flow_totals.pipeline_id
        and updates.update_id = flow_totals.update_key
        and updates.is_after_clock = flow_totals.is_after_clock
