-- One row per pipeline and table: its status by the clock, and whether that is a fault of its own on a live gateway.
{{ config(materialized='table') }}

with tables_with_status as (
    select
        tables.*,
        pipelines.update_id,
        pipelines.is_watched,
        pipelines.is_gateway,
        pipelines.has_progress_events,
        pipelines.heartbeat_seconds,
        pipelines.silence_limit_seconds,
        pipelines.fault_severity,
        pipelines.observed_until,
        pipelines.grace_until,
        pipelines.started_at as update_started_at,
        pipelines.last_report_at as pipeline_reported_at,
        pipelines.is_gateway and pipelines.is_watched and pipelines.is_live
        and not pipelines.is_down and not pipelines.is_stuck and pipelines.consecutive_failures = 0 as is_on_sound_gateway,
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
        coalesce(is_on_sound_gateway and case status
            -- Tables fall silent one by one as a gateway dies. Only a gateway that has reported since clears itself.
            when 'stalled'
                then
                    {{ lakeflow_monitor.seconds_between('last_report_at', 'pipeline_reported_at') }}
                    > silence_limit_seconds - heartbeat_seconds
            -- A restart may yet mend a failure from the update before.
            when 'failed' then failed_at >= update_started_at or observed_until > grace_until
        end, false) as is_broken
    from tables_with_status
)

select
    *,
    count(case when is_broken then 1 end) over (partition by pipeline_id) as broken_table_count,
    coalesce(failed_at, greatest({{ lakeflow_monitor.add_seconds('last_report_at', 'silence_limit_seconds') }}, grace_until)) as broken_at,
    case
        when not is_current then 'A newer update no longer defines it.'
        when status = 'failed' then coalesce(error_message, 'A flow failed, and the log gives no reason.')
        when status = 'complete' then 'Its flows finished.'
        when status = 'stopped' then 'Its update ended before it finished.'
        when is_gateway and not has_progress_events then 'Progress events are off, so no stall can be seen.'
        when status = 'not_started' then 'It is defined, and was never picked up.'
        when status = 'stalled'
            then
                'No heartbeat for ' || {{ lakeflow_monitor.duration_text('silent_seconds') }}
                || '; one is due every ' || cast(heartbeat_seconds as string) || ' s.'
        when status = 'active' then 'Rows are moving.'
        else 'It is alive, with no recent change.'
    end as status_reason
from tables_with_faults
