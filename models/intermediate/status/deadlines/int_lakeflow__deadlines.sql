-- One row per promise: by when it must next be kept, and whether that time has passed.
{{ config(materialized='table') }}

with due_times as (
    select
        pipeline_id,
        table_key,
        max(greatest(old_second, new_second)) filter (where greatest(old_second, new_second) <= now_second) as last_due_second,
        min(greatest(old_second, new_second)) filter (where greatest(old_second, new_second) > now_second) as next_due_second,
        min(greatest(old_second, new_second)) filter (where least(old_second, new_second) > kept_second) as unmet_second
    from {{ ref('int_lakeflow__due_times') }}
    where span = 'nearby'
    group by pipeline_id, table_key
),

waits as (
    select
        promises.pipeline_id,
        promises.table_name,
        promises.kind,
        promises.schedule,
        promises.timezone,
        promises.job_id,
        promises.grace_seconds,
        promises.expected_interval_seconds,
        promises.inferred_interval_seconds,
        clocks.observed_until,
        clocks.is_judged,
        clocks.last_kept_at,
        statuses.started_at as run_started_at,
        statuses.stuck_at,
        statuses.has_known_length,
        statuses.is_working,
        statuses.is_persons_work,
        statuses.is_excused_by_pause,
        statuses.promise_severity,
        record.cancellations,
        record.last_cancellation_cause,
        {{ lakeflow_monitor.from_micros('due_times.last_due_second * 1000000') }} as last_due_at,
        {{ lakeflow_monitor.from_micros('due_times.next_due_second * 1000000') }} as next_due_at,
        case
            when promises.kind = 'schedule' then {{ lakeflow_monitor.from_micros('due_times.unmet_second * 1000000') }}
            else clocks.kept_at
        end as waiting_since,
        case
            when promises.kind != 'schedule' then promises.limit_seconds
            when promises.grace_seconds is not null then promises.grace_seconds
            else {{ lakeflow_monitor.default_grace('record.slowest_p95_seconds', 'job_delays.delay_seconds') }}
        end as allowed_seconds
    from {{ ref('int_lakeflow__promises') }} as promises
    inner join {{ ref('int_lakeflow__promise_clocks') }} as clocks
        on promises.pipeline_id = clocks.pipeline_id and coalesce(promises.table_name, '') = clocks.table_key
    inner join {{ ref('int_lakeflow__pipeline_status') }} as statuses on promises.pipeline_id = statuses.pipeline_id
    left join due_times on clocks.pipeline_id = due_times.pipeline_id and clocks.table_key = due_times.table_key
    left join {{ ref('int_lakeflow__track_records') }} as record on promises.pipeline_id = record.pipeline_id
    left join {{ ref('int_lakeflow__job_delays') }} as job_delays
        on promises.pipeline_id = job_delays.pipeline_id and promises.job_id is not null
),

deadlines as (
    select
        *,
        {{ lakeflow_monitor.add_seconds('waiting_since', 'allowed_seconds') }} as deadline_at,
        {{ lakeflow_monitor.seconds_between('waiting_since', 'observed_until') }} as waited_seconds,
        -- The run began within a grace that is our own guess, and no later one has come due behind it.
        kind = 'schedule' and grace_seconds is null and last_due_at <= waiting_since
        and {{ lakeflow_monitor.seconds_between('waiting_since', 'run_started_at') }} <= allowed_seconds as is_only_slow
    from waits
),

verdicts as (
    select
        deadlines.*,
        pipelines.first_event_at,
        pipelines.is_loading_history,
        pipelines.pause_text,
        case
            when deadlines.is_persons_work then 'ticket'
            when deadlines.kind = 'inferred' and (deadlines.table_name is not null or not pipelines.is_top_tier) then 'ticket'
            -- What the settings promise holds whatever happens to a job.
            when deadlines.job_id is not null and deadlines.is_excused_by_pause then 'ticket'
            when deadlines.job_id is not null and deadlines.is_working and deadlines.is_only_slow then 'ticket'
            else deadlines.promise_severity
        end as severity,
        coalesce(deadlines.is_judged and case
            when pipelines.first_event_at is null then pipelines.is_missing
            when deadlines.has_known_length and deadlines.is_only_slow then false
            -- A run that began in time and hangs pages once, as stuck. A declared grace waits for nothing.
            when
                deadlines.grace_seconds is null and deadlines.run_started_at <= deadlines.deadline_at
                and {{ lakeflow_monitor.seconds_between('deadlines.deadline_at', 'deadlines.stuck_at') }}
                between 0 and {{ lakeflow_monitor.threshold('stuck_floor_minutes') }} * 60
                then deadlines.stuck_at < deadlines.observed_until
            else deadlines.deadline_at < deadlines.observed_until
        end, false) as is_overdue
    from deadlines
    inner join {{ ref('int_lakeflow__pipelines') }} as pipelines on deadlines.pipeline_id = pipelines.pipeline_id
)

select
    pipeline_id,
    table_name,
    kind,
    severity,
    last_due_at,
    next_due_at,
    is_overdue,
    coalesce(deadline_at, observed_until) as overdue_at,
    waited_seconds,
    allowed_seconds,
    case
        when not is_overdue then null
        when first_event_at is null then 'It has logged no event at all'
        when kind = 'schedule' then 'No success since a run was due at ' || {{ lakeflow_monitor.time_text('waiting_since') }}
        when kind = 'silence' then 'No report from a flow for ' || {{ lakeflow_monitor.duration_text('waited_seconds') }}
        when last_kept_at is null and not is_loading_history then 'It has never succeeded'
        else 'No success for ' || {{ lakeflow_monitor.duration_text('waited_seconds') }}
    end
    || case kind
        when 'schedule' then '; its schedule is ' || schedule || ' in ' || timezone
        when 'inferred' then '; it usually succeeds every ' || {{ lakeflow_monitor.duration_text('inferred_interval_seconds') }}
        else '; one is expected every ' || {{ lakeflow_monitor.duration_text('expected_interval_seconds') }}
    end
    || coalesce(', by job ' || job_id, '') || '.'
    || case
        when cancellations > 0 then ' An update was canceled since then' || coalesce(' (' || last_cancellation_cause || ')', '') || '.'
        else ''
    end
    || coalesce(' ' || pause_text, '') as overdue_reason
from verdicts
