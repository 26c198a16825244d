-- One row per pipeline and table: its status by the clock, and whether that is a fault of its own.
{{ config(materialized='table') }}

with tables_with_status as (
    select
        tables.pipeline_id,
        tables.table_name,
        tables.phase,
        tables.is_current,
        tables.is_in_live_update,
        tables.failed_at,
        tables.error_text,
        tables.loop_failures,
        tables.blames_upstream,
        tables.last_report_at,
        tables.backlog_seconds,
        tables.latency_seconds,
        pipelines.update_id,
        pipelines.is_watched,
        pipelines.is_gateway,
        pipelines.promises_heartbeats,
        pipelines.missing_signal,
        pipelines.heartbeat_seconds,
        pipelines.silence_limit_seconds,
        case coalesce(tables.has_attended_failure, pipelines.fault_severity = 'ticket') when true then 'ticket' else 'page' end
            as fault_severity,
        pipelines.is_continuous,
        pipelines.is_retrying,
        pipelines.observed_until,
        pipelines.grace_until,
        pipelines.started_at as update_started_at,
        pipelines.last_report_at as pipeline_reported_at,
        pipelines.is_watched and not pipelines.is_stuck and pipelines.consecutive_failures = 0 as is_in_sound_pipeline,
        pipelines.is_down,
        pipelines.silent_seconds as pipeline_silent_seconds,
        {{ lakeflow_monitor.seconds_between('tables.failed_at', 'pipelines.observed_until') }} as failed_seconds,
        {{ lakeflow_monitor.seconds_between('tables.last_report_at', 'pipelines.observed_until') }} as silent_seconds,
        case
            when not tables.is_current then 'stopped'
            when tables.failed_at is not null then 'failed'
            when tables.last_report_at is null then 'not_started'
            when tables.is_finished then 'complete'
            when not pipelines.is_live then 'stopped'
            when pipelines.is_continuous is not true and not tables.is_in_live_update then 'stopped'
            when
                pipelines.promises_heartbeats
                and pipelines.observed_until > pipelines.grace_until
                and {{ lakeflow_monitor.seconds_between('tables.last_report_at', 'pipelines.observed_until') }}
                > pipelines.silence_limit_seconds
                then 'stalled'
            when
                {{ lakeflow_monitor.seconds_between('tables.last_change_at', 'pipelines.observed_until') }}
                <= pipelines.silence_limit_seconds
                then 'active'
            else 'idle'
        end as status
    from {{ ref('int_lakeflow__tables') }} as tables
    inner join {{ ref('int_lakeflow__pipeline_status') }} as pipelines on tables.pipeline_id = pipelines.pipeline_id
),

tables_with_faults as (
    select
        *,
        -- A latency is that of the last change, however long ago that was.
        case when status in ('active', 'idle') then greatest(backlog_seconds, case when status = 'active' then latency_seconds end) end
            as lag_seconds,
        coalesce(is_in_sound_pipeline and case
            -- A pipeline that is down stands for its tables, unless it fell silent as one failed. That failure says why.
            when
                is_down and not (
                    status = 'failed'
                    and bool_or(status = 'failed' and silent_seconds - pipeline_silent_seconds <= silence_limit_seconds)
                        over (partition by pipeline_id)
                )
                then false
            -- Tables fall silent one by one as a gateway dies. Only a gateway that has reported since clears itself.
            when status = 'stalled'
                then
                    {{ lakeflow_monitor.seconds_between('last_report_at', 'pipeline_reported_at') }}
                    > silence_limit_seconds - heartbeat_seconds
            when status != 'failed' then false
            -- The table whose flow broke has the page.
            when blames_upstream and bool_or(status = 'failed' and not blames_upstream) over (partition by pipeline_id) then false
            when loop_failures is not null then true
            -- A restart may yet mend a failure from the update before.
            when is_gateway then failed_at >= update_started_at or observed_until > grace_until
            when is_retrying and failed_at < update_started_at then failed_seconds >= {{ lakeflow_monitor.threshold('retry_minutes') }} * 60
            -- A triggered update retries the flow, or else fails.
            when is_in_live_update and is_continuous is not true then false
            else failed_seconds >= {{ lakeflow_monitor.threshold('restart_minutes') }} * 60
        end, false) as is_broken
    from tables_with_status
)

select
    pipeline_id,
    table_name,
    update_id,
    is_watched,
    is_gateway,
    is_current,
    phase,
    status,
    error_text,
    fault_severity,
    last_report_at,
    silent_seconds,
    silence_limit_seconds,
    lag_seconds,
    is_broken,
    count(case when is_broken then 1 end) over (partition by pipeline_id) as broken_table_count,
    coalesce(failed_at, greatest({{ lakeflow_monitor.add_seconds('last_report_at', 'silence_limit_seconds') }}, grace_until)) as broken_at,
    case
        when not is_current then 'It has been taken out of the pipeline, or retired.'
        when status = 'failed'
            then
                coalesce('Its flow keeps restarting, and has failed ' || cast(loop_failures as string) || ' times: ', '')
                || coalesce(error_text, 'A flow failed, and the log gives no reason.')
        when missing_signal is not null then missing_signal
        when status = 'complete' then 'Its flows finished.'
        when status = 'stopped' then 'Its update ended before it finished.'
        when is_gateway and not promises_heartbeats then 'Progress events are off, so no stall can be seen.'
        when status = 'not_started' then 'It is defined, and was never picked up.'
        when status = 'stalled'
            then
                'No heartbeat for ' || {{ lakeflow_monitor.duration_text('silent_seconds') }}
                || '; one is due every ' || cast(heartbeat_seconds as string) || ' s.'
        when status = 'active' then 'Rows are moving.'
        else 'It is alive, with no recent change.'
    end as status_reason
from tables_with_faults
