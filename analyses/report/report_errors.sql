select
    {{ lakeflow_monitor.micros('event_hour') }} as hour_at,
    {{ lakeflow_monitor.total('error_count') }} as errors,
    {{ lakeflow_monitor.total('warning_count') }} as warnings
from {{ ref('error_rates') }}
where
    error_count + warning_count > 0
    and {{ lakeflow_monitor.add_seconds('event_hour', 172800) }}
    > (select max(sources.last_event_at) from {{ ref('source_status') }} as sources)
group by event_hour
