-- One row per failed update that counts for health: when it was mended, and which of its pipeline's incidents it is in.
{{ config(materialized='table') }}

with updates as (
    select
        *,
        min(case when succeeded_at is not null then update_number end) over later as next_success_number,
        min(case when succeeded_at is not null and not is_partial then update_number end) over later as next_whole_number,
        min(case when succeeded_at is not null and lists_every_flow then update_number end) over later as next_listing_number,
        bool_or(is_partial) over (partition by pipeline_id) as has_partial_refreshes
    from {{ ref('int_lakeflow__updates') }}
    where counts_for_health
    window later as (partition by pipeline_id order by update_number desc rows between unbounded preceding and 1 preceding)
),

-- A partial refresh mends a flow once that flow has finished, or is no longer listed.
flow_runs as (
    select
        runs.pipeline_id,
        runs.status,
        updates.update_number,
        least(
            min(case
                when runs.has_finished and updates.succeeded_at is not null then updates.update_number
                when runs.has_finished then updates.next_success_number
            end) over (
                partition by runs.pipeline_id, runs.flow_key
                order by updates.update_number desc rows between unbounded preceding and 1 preceding
            ),
            first_value(updates.next_listing_number) over (partition by runs.pipeline_id, runs.flow_key order by updates.update_number desc)
        ) as mending_number
    from {{ ref('int_lakeflow__flow_runs') }} as runs
    inner join updates on runs.pipeline_id = updates.pipeline_id and runs.update_key = updates.update_id
    where updates.has_partial_refreshes and runs.flow_key != '' and not runs.is_after_clock
),

failed_flows as (
    select
        pipeline_id,
        update_number,
        case when count(mending_number) = count(*) then max(mending_number) end as mending_number
    from flow_runs
    where status = 'FAILED'
    group by pipeline_id, update_number
),

failures as (
    select
        updates.*,
        case
            when failed_flows.update_number is null then updates.next_success_number
            else least(updates.next_whole_number, failed_flows.mending_number)
        end as mending_number,
        lag(updates.ended_at) over in_order as previous_failed_at,
        lead(updates.ended_at) over in_order as next_failed_at
    from updates
    left join failed_flows on updates.pipeline_id = failed_flows.pipeline_id and updates.update_number = failed_flows.update_number
    where updates.outcome = 'FAILED'
    window in_order as (partition by updates.pipeline_id order by updates.update_number)
),

failures_with_gaps as (
    select
        *,
        {{ lakeflow_monitor.relapse_gap('previous_failed_at', 'ended_at') }} as gap_seconds
    from failures
),

loops as (
    select
        *,
        count(case when gap_seconds is null then 1 end) over (partition by pipeline_id order by update_number) as loop_number
    from failures_with_gaps
),

failures_with_uptimes as (
    select
        *,
        case
            when is_continuous
                then {{ lakeflow_monitor.recovery_seconds(
                    'max(gap_seconds) over (partition by pipeline_id, loop_number order by update_number)') }}
        end as recovery_seconds
    from loops
),

failures_with_successes as (
    select
        failures.*,
        case
            when failures.is_continuous and mending.is_continuous and coalesce(mending.outcome, '') != 'COMPLETED'
                then {{ lakeflow_monitor.add_seconds('mending.running_at', 'failures.recovery_seconds') }}
            else mending.succeeded_at
        end as recovered_at
    from failures_with_uptimes as failures
    left join updates as mending on failures.pipeline_id = mending.pipeline_id and failures.mending_number = mending.update_number
),

mended_failures as (
    select
        *,
        case
            when not is_continuous then recovered_at
            -- Where it falls again too soon, the next failure takes over.
            when {{ lakeflow_monitor.relapse_gap('ended_at', 'next_failed_at') }} is not null then next_failed_at
            when recovered_at <= observed_until then least(recovered_at, next_failed_at)
            else next_failed_at
        end as mended_at
    from failures_with_successes
),

failures_with_starts as (
    select
        *,
        successes_so_far > lag(successes_so_far) over (partition by pipeline_id order by update_number)
        and bool_and(mended_at is not null) over earlier and max(mended_at) over earlier < ended_at as starts_incident
    from mended_failures
    window earlier as (partition by pipeline_id order by update_number rows between unbounded preceding and 1 preceding)
)

select
    pipeline_id,
    update_id,
    ended_at as failed_at,
    mended_at,
    recovery_seconds,
    count(case when starts_incident then 1 end) over (partition by pipeline_id order by update_number) as incident_number
from failures_with_starts
