-- One row per pipeline and table: its flows taken together.
with flows as (
    select
        *,
        -- A renamed or removed flow no longer speaks for a table that is still defined.
        is_current or not bool_or(is_current) over (partition by pipeline_id, table_name) as is_relevant
    from {{ ref('int_lakeflow__flows') }}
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
    min(failed_at) filter (where is_relevant) as failed_at,
    min(error_message) filter (where is_relevant and status = 'FAILED') as error_message,
    max(last_event_at) as last_event_at,
    max(last_report_at) as last_report_at,
    max(last_change_at) as last_change_at,
    max(source_changed_at) as source_changed_at,
    max(measured_at) filter (where is_relevant) as measured_at,
    {{ lakeflow_monitor.total('rows_output') }} as rows_output,
    {{ lakeflow_monitor.total('rows_upserted') }} as rows_upserted,
    {{ lakeflow_monitor.total('rows_deleted') }} as rows_deleted,
    {{ lakeflow_monitor.total('rows_dropped') }} as rows_dropped,
    {{ lakeflow_monitor.total('bytes_output') }} as bytes_output,
    -- A materialized view reports its backlog as it starts, and never clears it.
    {{ lakeflow_monitor.total('case when is_relevant and not is_finished then backlog_bytes end') }} as backlog_bytes,
    {{ lakeflow_monitor.total('case when is_relevant and not is_finished then backlog_records end') }} as backlog_records,
    {{ lakeflow_monitor.total('case when is_relevant and not is_finished then backlog_files end') }} as backlog_files,
    max(backlog_seconds) filter (where is_relevant and not is_finished) as backlog_seconds,
    max(latency_seconds) filter (where is_relevant) as latency_seconds,
    max(batch_seconds) filter (where is_relevant) as batch_seconds
from flows
group by pipeline_id, table_name
