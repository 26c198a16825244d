-- One row per pipeline with a spike of stable errors in this hour or the last.
with errors_with_an_alert as (
    select
        pipeline_id,
        last_failed_at
    from {{ ref('int_lakeflow__failure_causes') }}
    where
        kind = 'table'
        or failure_key in (select members.failure_key from {{ ref('int_lakeflow__wave_members') }} as members)
        or failure_key in (select flapping.last_incident_id from {{ ref('int_lakeflow__flapping') }} as flapping)
)

select
    'error_spike' as rule,
    'ticket' as severity,
    true as may_alert,
    'nothing' as impairs,
    cast(null as int) as cause_rank,
    false as is_silence,
    false as may_follow_upstream,
    cast(null as string) as failure_key,
    cast(null as string) as health,
    cast(null as int) as health_rank,
    cast(null as string) as health_reason,
    'Read the errors of that hour in error_events. Retries may be hiding a fault that will soon fail an update.' as first_step,
    hours.pipeline_id,
    cast(null as string) as table_name,
    '' as subject,
    cast(null as string) as update_id,
    hours.event_hour as since,
    cast(hours.stable_error_count as string) || ' errors in an hour, far more than in its past week.' as reason,
    hours.stable_error_count as observed_value,
    hours.spike_threshold as threshold,
    'errors' as unit
from {{ ref('int_lakeflow__error_status') }} as hours
inner join {{ ref('int_lakeflow__pipeline_status') }} as pipelines on hours.pipeline_id = pipelines.pipeline_id
where
    pipelines.is_watched
    and hours.stable_error_count >= hours.spike_threshold
    and {{ lakeflow_monitor.seconds_between('hours.event_hour', 'pipelines.observed_until') }} between 0 and 7200
    -- The errors of an open incident, a failed table, an outage or a flapping pipeline have an alert already.
    and pipelines.consecutive_failures = 0
    and not exists (
        select 1 from errors_with_an_alert as told
        where told.pipeline_id = hours.pipeline_id and told.last_failed_at >= hours.event_hour
    )
qualify row_number() over (partition by hours.pipeline_id order by hours.event_hour desc) = 1
