-- The updates that ran in the two days up to the newest event.
select
    pipeline_id,
    case
        when is_validate_only or is_explore_only then 'other'
        when run_status in ('COMPLETED', 'FAILED') then lower(run_status)
        when run_status = 'CANCELED' or is_abandoned then 'other'
        else 'open'
    end as outcome,
    {{ lakeflow_monitor.micros('run_start_time') }} as started_at,
    duration_seconds
from {{ ref('events_summary') }}
where
    {{ lakeflow_monitor.add_seconds('run_start_time', 'duration_seconds + 172800') }}
    > (select max(sources.last_event_at) from {{ ref('source_status') }} as sources)
