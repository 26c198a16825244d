-- One row per pipeline and hour with an error or a warning, in the two days up to the newest event.
select
    pipeline_id,
    {{ lakeflow_monitor.micros('event_hour') }} as hour_at,
    error_count as errors,
    warning_count as warnings
from {{ ref('lakeflow_monitor', 'error_rates') }}
where
    error_count + warning_count > 0
    and {{ lakeflow_monitor.add_seconds('event_hour', 172800) }}
    > (select max(sources.last_event_at) from {{ ref('lakeflow_monitor', 'source_status') }} as sources)
order by hour_at, pipeline_id
