-- One row per pipeline and hour with an error or a warning, in the last two days.
select
    pipeline_id,
    {{ lakeflow_monitor.micros('event_hour') }} as hour_at,
    error_count as errors,
    warning_count as warnings
from {{ ref('lakeflow_monitor', 'error_rates') }}
where error_count + warning_count > 0 and event_hour > {{ lakeflow_monitor.report_clock(days_back=2) }}
order by hour_at, pipeline_id
