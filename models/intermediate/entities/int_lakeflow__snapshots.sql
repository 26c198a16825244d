-- One row per pipeline and table with a snapshot: how many attempts it took, and how far the last one has come.
-- An attempt begins with an update, after a failure, or with a new snapshot timestamp. A replay of a finished one is none.
{{ config(materialized='table') }}

with events as (
    select
        pipeline_id,
        update_id,
        flow_name,
        event_at,
        seq_no,
        control_seq_no,
        event_id,
        snapshot_percent,
        snapshot_seconds_left,
        snapshot_taken_at,
        is_new_table,
        coalesce(snapshot_status = 'COMPLETED' or snapshot_percent >= 100, false) as is_at_end,
        coalesce(rows_output, 0) + coalesce(rows_upserted, 0) as row_count,
        coalesce('FAILED' in (flow_status, snapshot_status), false) as is_failure,
        snapshot_status is not null as is_operation
    from {{ ref('stg_lakeflow__events') }}
    where
        is_snapshot
        and (snapshot_status is not null or flow_status = 'FAILED' or greatest(rows_output, rows_upserted) > 0)
        and event_at <= {{ lakeflow_monitor.build_clock() }}
),

events_with_predecessors as (
    select
        *,
        lag(is_failure) over in_order as follows_failure,
        max(snapshot_taken_at) over earlier as taken_before_at,
        max(case when is_operation then event_at end) over earlier as operation_before_at
    from events
    window
        in_order as (partition by pipeline_id, update_id, flow_name order by event_at, seq_no, control_seq_no, event_id),
        earlier as (
            partition by pipeline_id, update_id, flow_name order by event_at, seq_no, control_seq_no, event_id
            rows between unbounded preceding and 1 preceding
        )
),

-- The first rows of an attempt can be logged before the event that announces its timestamp.
starts as (
    select
        pipeline_id,
        update_id,
        flow_name,
        case
            when snapshot_taken_at > greatest(taken_before_at, operation_before_at) and taken_before_at is not null
                then least(snapshot_taken_at, event_at)
            else event_at
        end as started_at
    from events_with_predecessors
    where follows_failure is null or (follows_failure and not is_failure) or snapshot_taken_at > taken_before_at
),

attempt_events as (
    select
        events.*,
        starts.started_at,
        dense_rank() over (
            partition by events.pipeline_id, events.flow_name
            order by events.event_at, events.seq_no, events.control_seq_no, events.event_id
        ) as event_number
    from events
    inner join starts
        on
            events.pipeline_id = starts.pipeline_id
            and events.update_id is not distinct from starts.update_id
            and events.flow_name = starts.flow_name
            and events.event_at >= starts.started_at
    qualify row_number() over (partition by events.pipeline_id, events.event_id order by starts.started_at desc) = 1
),

logged_attempts as (
    select
        pipeline_id,
        coalesce(update_id, '') as update_key,
        flow_name,
        started_at,
        max(snapshot_taken_at) as taken_at,
        bool_or(is_new_table) as is_new_table,
        bool_or(is_failure) as has_failed,
        bool_or(is_at_end) as has_reached_end,
        {{ lakeflow_monitor.total('row_count') }} as snapshot_rows,
        max_by(snapshot_percent, event_number) filter (where snapshot_percent is not null) as snapshot_percent,
        {{ lakeflow_monitor.max_by('snapshot_seconds_left', 'event_number') }} filter (where is_operation) as snapshot_seconds_left
    from attempt_events
    group by pipeline_id, coalesce(update_id, ''), flow_name, started_at
),

attempts_with_endings as (
    select
        attempts.*,
        runs.table_name,
        -- A run's status is that of its last attempt.
        (attempts.has_reached_end and not attempts.has_failed) or coalesce(
            runs.status = 'COMPLETED'
            and attempts.started_at
            = max(attempts.started_at) over (partition by attempts.pipeline_id, attempts.update_key, attempts.flow_name),
            false
        ) as is_complete
    from logged_attempts as attempts
    inner join {{ ref('int_lakeflow__flow_runs') }} as runs
        on attempts.pipeline_id = runs.pipeline_id and attempts.update_key = runs.update_key and attempts.flow_name = runs.flow_key
    where runs.counts_for_tables and runs.table_name is not null
),

attempts_with_predecessors as (
    select
        *,
        max(case when is_complete then coalesce(taken_at, started_at) end) over (
            partition by pipeline_id, table_name order by started_at, flow_name rows between unbounded preceding and 1 preceding
        ) as finished_taken_at
    from attempts_with_endings
),

-- A replay has the timestamp of a snapshot that finished before or, for want of one, is complete without a row.
attempts as (
    select * from attempts_with_predecessors
    where not coalesce(taken_at <= finished_taken_at, finished_taken_at is not null and is_complete and snapshot_rows = 0)
),

captures as (
    select
        flows.pipeline_id,
        flows.table_name,
        {{ lakeflow_monitor.add_seconds('min(flows.first_started_at)', lakeflow_monitor.setting('steady_minutes') * 60) }} as steady_at
    from {{ ref('int_lakeflow__flows') }} as flows
    inner join {{ ref('int_lakeflow__pipelines') }} as pipelines on flows.pipeline_id = pipelines.pipeline_id
    where flows.phase = 'cdc' and pipelines.is_gateway
    group by flows.pipeline_id, flows.table_name
)

select
    flows.pipeline_id,
    flows.table_name,
    attempts.started_at as snapshot_started_at,
    attempts.snapshot_rows,
    attempts.is_complete,
    count(*) over (partition by flows.pipeline_id, flows.table_name) as snapshot_attempts,
    coalesce(captures.steady_at < least(attempts.started_at, attempts.taken_at), false)
    -- A new table's changes can be captured while its snapshot waits behind others.
    and not coalesce(attempts.is_new_table and attempts.started_at > min(attempts.started_at) over (partition by flows.pipeline_id), false)
        as follows_cdc,
    case
        when flows.is_finished or attempts.is_complete then 1e2
        when attempts.snapshot_percent is not null then least(attempts.snapshot_percent, 1e2)
    end as snapshot_percent,
    case when flows.status = 'RUNNING' and flows.is_in_live_update and not attempts.is_complete then attempts.snapshot_seconds_left end
        as snapshot_seconds_left
from attempts
inner join {{ ref('int_lakeflow__flows') }} as flows
    on attempts.pipeline_id = flows.pipeline_id and attempts.flow_name = flows.flow_name and attempts.table_name = flows.table_name
left join captures on flows.pipeline_id = captures.pipeline_id and flows.table_name = captures.table_name
qualify row_number() over (
    partition by flows.pipeline_id, flows.table_name order by attempts.started_at desc, flows.flow_name asc
) = 1
