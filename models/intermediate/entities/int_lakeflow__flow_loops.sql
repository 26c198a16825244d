-- One row per flow of a continuous pipeline that is in a crash loop by the clock.
with failures as (
    select
        hours.pipeline_id,
        hours.flow_key,
        failure.item as failed_at,
        hours.last_exception,
        hours.failure_message,
        updates.is_attended,
        updates.observed_until,
        lag(failure.item) over (partition by hours.pipeline_id, hours.flow_key order by failure.item) as previous_failed_at
    from {{ ref('int_lakeflow__flow_hours') }} as hours
    inner join {{ ref('int_lakeflow__updates') }} as updates
        on hours.pipeline_id = updates.pipeline_id and hours.update_key = updates.update_id
    {{ lakeflow_monitor.explode('hours.failure_times', 'failure') }}
    where
        hours.failure_times is not null and not hours.is_after_clock and updates.is_continuous and updates.counts_for_health
        -- A failure that took its update with it belongs to an incident.
        and not (
            coalesce(updates.outcome, '') = 'FAILED'
            and {{ lakeflow_monitor.seconds_between('failure.item', 'updates.ended_at') }}
            <= {{ lakeflow_monitor.threshold('restart_minutes') }} * 60
        )
),

failures_with_gaps as (
    select
        *,
        {{ lakeflow_monitor.relapse_gap('previous_failed_at', 'failed_at') }} as gap_seconds
    from failures
),

failures_in_loops as (
    select
        *,
        max(case when gap_seconds is null then failed_at end) over (partition by pipeline_id, flow_key order by failed_at) as started_at
    from failures_with_gaps
),

loops as (
    select
        pipeline_id,
        flow_key,
        started_at,
        observed_until,
        count(*) as failure_count,
        max(failed_at) as last_failed_at,
        {{ lakeflow_monitor.recovery_seconds('max(gap_seconds)') }} as recovery_seconds,
        max_by(is_attended, failed_at) as is_attended,
        max_by(last_exception, failed_at) filter (where last_exception is not null) as last_exception,
        {{ lakeflow_monitor.max_by('failure_message', 'failed_at') }} as failure_message
    from failures_in_loops
    group by pipeline_id, flow_key, started_at, observed_until
)

select
    pipeline_id,
    flow_key as flow_name,
    started_at,
    failure_count,
    is_attended,
    coalesce(last_exception.error_message, failure_message) as error_message,
    last_exception.root_cause,
    {{ lakeflow_monitor.blames_upstream("concat_ws(' ', failure_message, last_exception.error_message)") }} as blames_upstream
from loops
where
    -- A few quick retries are one failure.
    failure_count > 1
    and {{ lakeflow_monitor.seconds_between('started_at', 'last_failed_at') }} >= {{ lakeflow_monitor.threshold('restart_minutes') }} * 60
    and {{ lakeflow_monitor.seconds_between('last_failed_at', 'observed_until') }} < recovery_seconds
qualify row_number() over (partition by pipeline_id, flow_key order by started_at desc) = 1
