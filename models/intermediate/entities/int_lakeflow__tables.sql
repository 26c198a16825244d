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

flows as (
    select
        flows.*,
        -- A renamed or removed flow no longer speaks for a table that is still defined.
        flows.is_current or not bool_or(flows.is_current) over (partition by flows.pipeline_id, flows.table_name) as is_relevant,
        loops.failure_count as loop_failures,
        case
            when loops.started_at is not null then loops.started_at
            -- Only a gateway promises to report on a flow that is well again.
            when pipelines.is_gateway or not coalesce(flows.failed_at < whole_successes.started_at, false) then flows.failed_at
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
    -- A snapshot that got through is done, however often it failed on the way.
    left join {{ ref('int_lakeflow__flow_loops') }} as loops
        on
            flows.pipeline_id = loops.pipeline_id and flows.flow_name = loops.flow_name
            and not (flows.phase = 'snapshot' and flows.is_finished)
)

select
    pipeline_id,
    table_name,
    count(*) as flow_count,
    bool_or(is_current) as is_current,
    bool_and(is_finished) filter (where is_relevant) as is_finished,
    bool_or(is_in_live_update) as is_in_live_update,
    case
        when bool_or(is_relevant and phase = 'snapshot' and not is_finished and last_report_at is not null) then 'snapshot'
        when bool_or(is_relevant and phase = 'cdc' and last_report_at is not null) then 'cdc'
        when bool_or(is_relevant and phase = 'snapshot') then 'snapshot'
        when bool_or(is_relevant and phase = 'cdc') then 'cdc'
        when bool_or(is_relevant and phase = 'streaming') then 'streaming'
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
    {{ lakeflow_monitor.total('rows_output') }} as rows_output,
    {{ lakeflow_monitor.total('rows_upserted') }} as rows_upserted,
    {{ lakeflow_monitor.total('rows_deleted') }} as rows_deleted,
    {{ lakeflow_monitor.total('rows_dropped') }} as rows_dropped,
    {{ lakeflow_monitor.total('bytes_output') }} as bytes_output,
    -- A flow that has finished does not clear its last reading.
    {{ lakeflow_monitor.total('case when is_relevant and not is_finished then backlog_bytes end') }} as backlog_bytes,
    {{ lakeflow_monitor.total('case when is_relevant and not is_finished then backlog_records end') }} as backlog_records,
    {{ lakeflow_monitor.total('case when is_relevant and not is_finished then backlog_files end') }} as backlog_files,
    max(backlog_seconds) filter (where is_relevant and not is_finished) as backlog_seconds,
    max(latency_seconds) filter (where is_relevant) as latency_seconds,
    max(batch_seconds) filter (where is_relevant) as batch_seconds
from flows
group by pipeline_id, table_name
