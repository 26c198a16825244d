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
    {% for name in ['rows_output', 'rows_upserted', 'rows_deleted', 'rows_dropped', 'bytes_output'] -%}
        {{ lakeflow_monitor.total(name) }} as {{ name }},
    {% endfor -%}
    {% for name in ['backlog_bytes', 'backlog_records', 'backlog_files'] -%}
        {{ lakeflow_monitor.total('case when is_relevant then ' ~ name ~ ' end') }} as {{ name }},
    {% endfor -%}
    max(backlog_seconds) filter (where is_relevant) as backlog_seconds,
    max(latency_seconds) filter (where is_relevant) as latency_seconds,
    max(batch_seconds) filter (where is_relevant) as batch_seconds
from flows
group by pipeline_id, table_name
