-- One row per pipeline and table: its flows taken together, and its limits.
{{ config(materialized='table') }}

with whole_successes as (
    select
        pipeline_id,
        max(started_at) as started_at
    from {{ ref('int_lakeflow__updates') }}
    where succeeded_at is not null and not is_partial
    group by pipeline_id
),

-- A gateway may log no definitions, so its ingestion pipelines say which tables are gone.
removed_tables as (
    select
        pairs.gateway_id as pipeline_id,
        pairs.gateway_table_name as table_name
    from {{ ref('int_lakeflow__table_pairs') }} as pairs
    inner join {{ ref('int_lakeflow__pipelines') }} as readers on pairs.pipeline_id = readers.pipeline_id
    group by pairs.gateway_id, pairs.gateway_table_name
    -- With this filter in a where, DuckDB would first pair all the fleet's tables of one name.
    having bool_or(pairs.is_taken_out) and bool_and(pairs.is_taken_out or readers.is_retired) filter (where pairs.table_name is not null)
),

flows as (
    select
        flows.*,
        removed_tables.table_name is not null or coalesce(settings.is_retired, false) as is_removed,
        -- After a restart, a snapshot that is long done can report again.
        flows.is_finished or (flows.phase = 'snapshot' and coalesce(snapshots.is_complete, false)) as is_done,
        -- A renamed or removed flow no longer speaks for a table that is still defined.
        flows.is_current or not bool_or(flows.is_current) over (partition by flows.pipeline_id, flows.table_name) as is_relevant,
        breaches.lagging_since,
        loops.failure_count as loop_failures,
        case
            when loops.started_at is not null then loops.started_at
            -- Only a gateway promises to report on a table that is well again.
            when (pipelines.is_gateway and flows.has_table) or not coalesce(flows.failed_at < whole_successes.started_at, false)
                then flows.failed_at
        end as failing_since,
        coalesce(
            {{ lakeflow_monitor.describe_error('loops.error_message', 'loops.root_cause') }},
            {{ lakeflow_monitor.describe_error('flows.error_message', 'flows.root_cause') }}
        ) as error_text,
        coalesce(loops.blames_upstream, flows.blames_upstream) as is_victim,
        coalesce(loops.is_attended, flows.is_attended, false) as has_attended_run,
        coalesce(settings.max_dropped_share, pipelines.max_dropped_share) as max_dropped_share,
        coalesce(settings.max_lag_seconds, pipelines.max_lag_seconds) as max_lag_seconds
    from {{ ref('int_lakeflow__flows') }} as flows
    inner join {{ ref('int_lakeflow__pipelines') }} as pipelines on flows.pipeline_id = pipelines.pipeline_id
    left join whole_successes on flows.pipeline_id = whole_successes.pipeline_id
    left join {{ ref('int_lakeflow__table_settings') }} as settings
        on flows.pipeline_id = settings.pipeline_id and flows.table_name = settings.table_name
    left join removed_tables on flows.pipeline_id = removed_tables.pipeline_id and flows.table_name = removed_tables.table_name
    left join {{ ref('int_lakeflow__snapshots') }} as snapshots
        on flows.pipeline_id = snapshots.pipeline_id and flows.table_name = snapshots.table_name
    left join {{ ref('int_lakeflow__lag_breaches') }} as breaches
        on flows.pipeline_id = breaches.pipeline_id and flows.table_name = breaches.table_name and flows.flow_name = breaches.flow_name
    -- A snapshot that got through is done, however often it failed on the way.
    left join {{ ref('int_lakeflow__flow_loops') }} as loops
        on
            flows.pipeline_id = loops.pipeline_id and flows.flow_name = loops.flow_name
            and not (flows.phase = 'snapshot' and flows.is_finished)
),

-- A helper that serves no one table stands for one while it fails, so that it can page, unless a table has its error too.
flows_with_roles as (
    select
        *,
        is_relevant and not is_helper as is_writer
    from flows
    qualify
        has_table
        or (failing_since is not null and not bool_or(has_table and failing_since is not null) over (partition by pipeline_id, error_text))
)

select
    pipeline_id,
    table_name,
    bool_or(has_table) as is_table,
    count(*) filter (where not is_helper) as flow_count,
    bool_or(is_current and not is_removed) as is_current,
    bool_and(is_done) filter (where is_writer) as is_finished,
    bool_or(is_in_live_update) as is_in_live_update,
    case
        when bool_or(is_writer and phase = 'snapshot' and not is_done and last_report_at is not null) then 'snapshot'
        when bool_or(is_writer and phase = 'cdc' and last_report_at is not null) then 'cdc'
        when bool_or(is_writer and phase = 'snapshot') then 'snapshot'
        when bool_or(is_writer and phase = 'cdc') then 'cdc'
        when bool_or(is_writer and phase = 'streaming') then 'streaming'
        else 'batch'
    end as phase,
    min(failing_since) filter (where is_relevant) as failed_at,
    max(loop_failures) filter (where is_relevant) as loop_failures,
    min(error_text) filter (where is_relevant and failing_since is not null) as error_text,
    bool_and(is_victim) filter (where is_relevant and failing_since is not null) as blames_upstream,
    bool_and(has_attended_run) filter (where is_relevant and failing_since is not null) as has_attended_failure,
    max(max_dropped_share) as max_dropped_share,
    max(max_lag_seconds) as max_lag_seconds,
    max(last_event_at) as last_event_at,
    max(last_report_at) as last_report_at,
    max(last_change_at) as last_change_at,
    max(last_refreshed_at) as last_refreshed_at,
    max(source_changed_at) as source_changed_at,
    max(measured_at) filter (where is_relevant) as measured_at,
    min(lagging_since) filter (where is_relevant) as lagging_since,
    {{ lakeflow_monitor.total('rows_output') }} as rows_output,
    {{ lakeflow_monitor.total('rows_upserted') }} as rows_upserted,
    {{ lakeflow_monitor.total('rows_deleted') }} as rows_deleted,
    {{ lakeflow_monitor.total('rows_dropped') }} as rows_dropped,
    {{ lakeflow_monitor.total('bytes_output') }} as bytes_output,
    -- A flow that has finished does not clear its last reading.
    {{ lakeflow_monitor.total('case when is_relevant and not is_done then backlog_bytes end') }} as backlog_bytes,
    {{ lakeflow_monitor.total('case when is_relevant and not is_done then backlog_records end') }} as backlog_records,
    {{ lakeflow_monitor.total('case when is_relevant and not is_done then backlog_files end') }} as backlog_files,
    max(backlog_seconds) filter (where is_relevant and not is_done) as backlog_seconds,
    max(latency_seconds) filter (where is_relevant) as latency_seconds,
    max(batch_seconds) filter (where is_relevant) as batch_seconds
from flows_with_roles
group by pipeline_id, table_name
