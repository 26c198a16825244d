-- One row per pipeline, update and flow, with the table that it writes. Views are left out: they never run.
with defined_runs as (
    select
        runs.*,
        -- An export can begin after an update's definitions.
        case when runs.defined_at is null then newest.output_dataset else runs.output_dataset end as known_output,
        case when runs.defined_at is null then newest.flow_type else runs.flow_type end as known_type,
        case when runs.defined_at is null then newest.input_datasets else runs.input_datasets end as known_inputs,
        coalesce(updates.default_catalog, pipelines.default_catalog) as default_catalog,
        coalesce(updates.default_schema, pipelines.default_schema) as default_schema,
        connect_flows.flow_key is not null as is_of_connect,
        connect_flows.table_name as connect_table,
        coalesce(connect_flows.is_helper, false) as is_helper,
        coalesce(updates.is_dry_run, false) as is_dry_run,
        connect_flows.is_helper is not true and updates.is_dry_run is not true as counts_rows,
        pipelines.is_continuous,
        updates.ended_at as update_ended_at,
        -- The log is best effort: an update that completed has finished its flows, whether or not they said so.
        coalesce(
            runs.status = 'COMPLETED'
            or (updates.outcome = 'COMPLETED' and runs.status not in ('FAILED', 'SKIPPED', 'STOPPED', 'EXCLUDED')),
            false
        ) as has_finished,
        -- A flow that runs for months can have failed and recovered before.
        case when pipelines.is_continuous then runs.last_exception else runs.first_exception end as failure
    from {{ ref('int_lakeflow__flow_facts') }} as runs
    inner join {{ ref('int_lakeflow__pipelines') }} as pipelines on runs.pipeline_id = pipelines.pipeline_id
    left join {{ ref('int_lakeflow__flow_definitions') }} as newest
        on
            runs.pipeline_id = newest.pipeline_id and nullif(runs.flow_key, '') = newest.flow_key
            and newest.flow_type is distinct from 'VIEW'
    left join {{ ref('int_lakeflow__connect_flows') }} as connect_flows
        on runs.pipeline_id = connect_flows.pipeline_id and runs.flow_key = connect_flows.flow_key
    left join {{ ref('int_lakeflow__update_facts') }} as updates
        on runs.pipeline_id = updates.pipeline_id and runs.update_key = updates.update_key
    where not runs.is_view or coalesce(runs.rows_output, runs.rows_upserted, runs.rows_deleted, runs.rows_dropped) is not null
),

runs_with_targets as (
    select
        *,
        case
            when is_view or flow_key = '' then null
            when is_of_connect then connect_table
            when origin_table is not null then origin_table
            when known_output != flow_key then known_output
            else regexp_replace(flow_key, '_(snapshot|cdc)_flow$', '')
        end as target_name
    from defined_runs
)

select
    pipeline_id,
    update_key,
    flow_key,
    is_after_clock,
    is_helper,
    is_dry_run,
    counts_rows,
    is_view,
    is_snapshot,
    is_recomputed,
    first_flow_id,
    last_flow_id,
    defined_at,
    known_inputs,
    status,
    has_finished,
    started_at,
    last_event_at,
    last_report_at,
    last_change_at,
    first_heartbeat_at,
    last_heartbeat_at,
    executor_ms,
    measured_at,
    backlog_bytes,
    backlog_records,
    backlog_files,
    backlog_seconds,
    latency_seconds,
    batch_seconds,
    source_changed_at,
    failure_message,
    counts_rows and not is_after_clock as counts_for_tables,
    coalesce(rows_output, 0) + coalesce(rows_upserted, 0) + coalesce(rows_deleted, 0) as rows_logged,
    {% for name in ('rows_output', 'rows_upserted', 'rows_deleted', 'rows_dropped', 'bytes_output') -%}
        case when counts_rows then {{ name }} end as {{ name }},
    {% endfor -%}
    nullif(update_key, '') as update_id,
    nullif(flow_key, '') as flow_name,
    {{ lakeflow_monitor.full_name('target_name', 'default_catalog', 'default_schema') }} as table_name,
    case
        when is_snapshot then 'snapshot'
        when {{ lakeflow_monitor.has_suffix('flow_key', '_cdc_flow') }} then 'cdc'
        when known_type in ('COMPLETE', 'MATERIALIZED_VIEW') then 'batch'
        when known_type is not null or has_running_counts then 'streaming'
        else 'batch'
    end as phase,
    -- As it starts, a materialized view reports the size of its input as a backlog, even when nothing has changed.
    coalesce(known_type not in ('COMPLETE', 'MATERIALIZED_VIEW'), has_running_counts or not has_finished) as has_true_backlog,
    case
        when status in ('COMPLETED', 'FAILED', 'SKIPPED', 'STOPPED', 'CANCELLED')
            then greatest(ending_status_at, snapshot_status_at, started_at)
    end as ended_at,
    case when status = 'FAILED' then coalesce(failure.event_at, ending_status_at, last_report_at) end as failed_at,
    case
        when status = 'COMPLETED' then greatest(ending_status_at, snapshot_status_at)
        when has_finished then update_ended_at
        when is_continuous then last_progress_at
    end as refreshed_at,
    case
        when status = 'FAILED' then {{ lakeflow_monitor.blames_upstream("concat_ws(' ', failure_message, failure.error_message)") }}
    end as blames_upstream,
    failure.error_class,
    failure.error_message,
    failure.root_cause_class,
    failure.root_cause
from runs_with_targets
