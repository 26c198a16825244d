-- One row per fault whose cause is over, and that has yet to have its usual time to run. Its cause is the one that it last had, if any.
{{ config(materialized='ephemeral') }}

with faults as (
    select * from {{ ref('int_lakeflow__identified_faults') }}
    where is_told and not has_paged
),

waits as (
    select * from {{ ref('int_lakeflow__waits') }}
    where link != 'itself'
),

waited_for as (
    select distinct
        faults.alert_id,
        faults.pipeline_id,
        mends.pipeline_id as mended_id,
        mends.pipeline_label,
        mends.mended_at
    from faults
    inner join waits on faults.pipeline_id = waits.pipeline_id
    inner join {{ ref('int_lakeflow__mends') }} as mends on waits.awaited_id = mends.pipeline_id
    where
        faults.may_follow_upstream and not faults.is_paused
        -- A pipeline that has succeeded since another of its job broke was not held up by it.
        and (waits.link != 'job' or (faults.is_missed_run and coalesce(faults.last_success_at <= mends.since, true)))
        and mends.since <= faults.since and {{ lakeflow_monitor.was_waiting('mends', 'faults') }}
        -- What has run since the mend, well or badly, has had its time.
        and coalesce(greatest(faults.last_success_at, faults.last_failed_at) < mends.mended_at, true)
),

-- The pipelines between the two run first.
queues as (
    select
        steps.alert_id,
        steps.mended_id,
        sum(record.slowest_p95_seconds) * {{ lakeflow_monitor.threshold('grace_factor') }} as queue_seconds
    from (
        select distinct
            waited_for.alert_id,
            waited_for.mended_id,
            nearer.awaited_id as step_id
        from waited_for
        inner join waits as nearer on waited_for.pipeline_id = nearer.pipeline_id
        inner join waits as further on nearer.awaited_id = further.pipeline_id and waited_for.mended_id = further.awaited_id
    ) as steps
    inner join {{ ref('int_lakeflow__track_records') }} as record on steps.step_id = record.pipeline_id
    group by steps.alert_id, steps.mended_id
),

-- A pipeline that runs at least hourly is not rerun by hand: its next run is waited for.
next_runs as (
    select
        pipeline_id,
        coalesce(expected_interval_seconds, inferred_interval_seconds) as gap_seconds
    from {{ ref('int_lakeflow__promises') }}
    where table_name is null and coalesce(expected_interval_seconds, inferred_interval_seconds) < 4000
)

select
    faults.alert_id,
    faults.last_cause_id as cause_id,
    'It waited for ' || waited_for.pipeline_label || ', which was mended at ' || {{ lakeflow_monitor.time_text('waited_for.mended_at') }}
    || '.' as cause_text
from waited_for
inner join faults on waited_for.alert_id = faults.alert_id
left join queues on waited_for.alert_id = queues.alert_id and waited_for.mended_id = queues.mended_id
left join next_runs on waited_for.pipeline_id = next_runs.pipeline_id
where
    faults.is_rerunning
    or {{ lakeflow_monitor.seconds_between('waited_for.mended_at', 'faults.observed_until') }}
    <= coalesce(next_runs.gap_seconds, 0) + coalesce(queues.queue_seconds, 0) + faults.run_seconds
union all
select
    alert_id,
    last_cause_id as cause_id,
    case when is_rerunning then 'It is running again.' else 'Its error has been mended elsewhere, so rerun it.' end as cause_text
from faults
where
    last_cause_id is not null and not has_failed_again
    and (
        is_rerunning
        -- An owner who has just rerun a similar failure by hand is awake, and will come to this one.
        or exists (
            select 1 from {{ ref('int_lakeflow__failure_causes') }} as mended
            where
                mended.error_key = faults.error_key and mended.is_mended_by_hand
                and (mended.pipeline_id = faults.pipeline_id or lower(mended.owner) = lower(faults.owner))
                and {{ lakeflow_monitor.seconds_between('mended.resolved_at', 'faults.observed_until') }} <= faults.run_seconds
        )
    )
