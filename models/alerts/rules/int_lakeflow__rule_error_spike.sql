-- One row per pipeline with a spike of stable errors in this hour or the last.
select
    'error_spike' as rule,
    'ticket' as severity,
    hours.pipeline_id,
    cast(null as string) as table_name,
    '' as subject,
    cast(null as string) as update_id,
    hours.event_hour as since,
    cast(hours.stable_error_count as string) || ' errors in an hour, far more than in its past week.' as reason,
    hours.stable_error_count as observed_value,
    hours.spike_threshold as threshold,
    'errors' as unit,
    false as is_silence
from {{ ref('int_lakeflow__error_status') }} as hours
inner join {{ ref('int_lakeflow__pipeline_status') }} as pipelines on hours.pipeline_id = pipelines.pipeline_id
where
    pipelines.is_watched
    and hours.stable_error_count >= hours.spike_threshold
    and {{ lakeflow_monitor.seconds_between('hours.event_hour', 'pipelines.observed_until') }} between 0 and 7200
    -- The errors of an open incident have their alert.
    and pipelines.consecutive_failures = 0
qualify row_number() over (partition by hours.pipeline_id order by hours.event_hour desc) = 1
