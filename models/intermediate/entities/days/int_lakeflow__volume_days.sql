-- One row per pipeline, table and UTC day on which it ran: the rows that it moved, and whether the day is whole.
{{ config(materialized='ephemeral') }}

with runs as (
    select
        flows.pipeline_id,
        flows.update_key,
        flows.flow_key,
        flows.table_name,
        -- The retries of a failed update find nothing left to read, and an open one may yet fail.
        flows.has_finished and coalesce(updates.outcome, 'FAILED') != 'FAILED' and (
            flows.status = 'COMPLETED'
            -- A flow's last counts can arrive after its update's ending, or never.
            or (
                coalesce(flows.rows_output, flows.rows_upserted, flows.rows_deleted) is not null
                and {{ lakeflow_monitor.seconds_between('updates.ended_at', 'updates.observed_until') }}
                >= {{ lakeflow_monitor.threshold('feed_lag_minutes') }} * 60
            )
        ) as has_finished,
        updates.is_continuous,
        updates.is_attended,
        updates.observed_until,
        updates.is_full_refresh is true or updates.has_full_refresh_selection as is_full_refresh,
        flows.is_snapshot is true or flows.is_recomputed is true as moves_every_row,
        -- A refresh that had nothing to do reports all the rows that its view holds.
        case
            when flows.last_change_at is null then 0
            else coalesce(flows.rows_output, 0) + coalesce(flows.rows_upserted, 0) + coalesce(flows.rows_deleted, 0)
        end as row_count,
        updates.started_at,
        -- A quiet stream logs nothing while it runs. A gateway's table runs for as long as it reports.
        case
            when not updates.is_continuous or (pipelines.is_gateway and flows.first_heartbeat_at is not null)
                then coalesce(flows.last_report_at, updates.started_at)
            else least(flows.ended_at, {{ lakeflow_monitor.add_seconds('updates.started_at', 'updates.duration_seconds') }})
        end as stopped_at,
        {{ lakeflow_monitor.first_day_read('updates.observed_until') }} as first_day
    from {{ ref('int_lakeflow__flow_runs') }} as flows
    inner join {{ ref('int_lakeflow__updates') }} as updates
        on flows.pipeline_id = updates.pipeline_id and flows.update_key = updates.update_id
    inner join {{ ref('int_lakeflow__pipelines') }} as pipelines on flows.pipeline_id = pipelines.pipeline_id
    where
        flows.table_name is not null and flows.counts_for_tables and updates.counts_for_health
        and (flows.started_at is not null or (updates.is_continuous and flows.status is distinct from 'EXCLUDED'))
),

-- A triggered run counts on the day that it started, and a continuous one on each of its days.
run_days as (
    select
        runs.*,
        cast(days.item as int) as day_number,
        least(runs.stopped_at, {{ lakeflow_monitor.from_micros('(days.item + 1) * 864e8') }}) as until_at,
        greatest(runs.started_at, {{ lakeflow_monitor.from_micros('days.item * 864e8') }}) as from_at
    from (
        select
            *,
            greatest({{ lakeflow_monitor.day_number('started_at') }}, first_day) as from_day,
            {{ lakeflow_monitor.day_number('case when is_continuous then stopped_at else started_at end') }} as until_day
        from runs
    ) as runs
    {{ lakeflow_monitor.explode(lakeflow_monitor.numbers('least(runs.from_day, runs.until_day)', 'runs.until_day'), 'days') }}
    where runs.from_day <= runs.until_day
),

streamed_days as (
    select
        hours.pipeline_id,
        hours.update_key,
        hours.flow_key,
        {{ lakeflow_monitor.day_number('hours.event_hour') }} as day_number,
        {{ lakeflow_monitor.total(
            'coalesce(hours.rows_output, 0) + coalesce(hours.rows_upserted, 0) + coalesce(hours.rows_deleted, 0)'
        ) }} as row_count
    from {{ ref('int_lakeflow__flow_hours') }} as hours
    inner join {{ ref('int_lakeflow__updates') }} as updates
        on hours.pipeline_id = updates.pipeline_id and hours.update_key = updates.update_id
    where
        updates.is_continuous and hours.last_change_at is not null and not hours.is_after_clock
        and {{ lakeflow_monitor.day_number('hours.event_hour') }} >= {{ lakeflow_monitor.first_day_read('updates.observed_until') }}
    group by hours.pipeline_id, hours.update_key, hours.flow_key, {{ lakeflow_monitor.day_number('hours.event_hour') }}
),

flow_days as (
    select
        run_days.pipeline_id,
        run_days.table_name,
        run_days.day_number,
        run_days.day_number < {{ lakeflow_monitor.day_number('max(run_days.observed_until)') }} as is_over,
        max(run_days.until_at) as last_at,
        sum(cast(case when run_days.is_continuous then coalesce(streamed_days.row_count, 0) else run_days.row_count end as double))
            as row_count,
        -- Finished runs, or for a stream the part of the day for which it ran.
        sum(
            case
                when run_days.is_continuous then {{ lakeflow_monitor.seconds_between('run_days.from_at', 'run_days.until_at') }} / 86400
                when run_days.has_finished then 1
                else 0
            end
        ) as run_count,
        bool_or(
            (run_days.is_full_refresh and run_days.from_at = run_days.started_at)
            or (run_days.moves_every_row and (not run_days.is_continuous or streamed_days.row_count is not null))
        ) as is_full_refresh,
        bool_or(run_days.is_attended) as has_attended_run,
        bool_and(run_days.is_attended) as has_only_attended_runs,
        bool_or(run_days.is_continuous) as is_continuous
    from run_days
    left join streamed_days
        on
            run_days.pipeline_id = streamed_days.pipeline_id and run_days.update_key = streamed_days.update_key
            and run_days.flow_key = streamed_days.flow_key and run_days.day_number = streamed_days.day_number
    group by run_days.pipeline_id, run_days.table_name, run_days.flow_key, run_days.day_number
),

table_days as (
    select
        pipeline_id,
        table_name,
        day_number,
        is_over,
        max(last_at) as last_at,
        sum(row_count) as row_count,
        max(run_count) as run_count,
        bool_or(is_full_refresh) as is_full_refresh,
        bool_or(has_attended_run) as has_attended_run,
        bool_and(has_only_attended_runs) as has_only_attended_runs,
        bool_or(is_continuous) as is_continuous
    from flow_days
    group by pipeline_id, table_name, day_number, is_over
)

select
    'volume' as measure,
    pipeline_id,
    table_name,
    cast(null as string) as expectation_name,
    case
        when is_full_refresh then 'full '
        -- A view that had nothing to do is compared with the kind of refresh that it last needed.
        when row_count = 0 and max_by(is_full_refresh, case when row_count > 0 then day_number end) over like_days then 'full '
        else ''
    end as refresh_kind,
    day_number,
    last_at,
    -- A day that lacks runs lacks rows for a reason that other rules tell. A thinner schedule is known after a week.
    not has_only_attended_runs and run_count > 0 and case
        when is_over
            then run_count >= 0.75 * coalesce(least(
                {{ lakeflow_monitor.moving_median('run_count') }} over like_days,
                max_by(run_count, day_number) over like_days
            ), 0)
        else not is_continuous and coalesce(run_count >= max(run_count) over like_days, false)
    end as is_whole,
    not has_attended_run as may_be_high,
    row_count as figure,
    {{ lakeflow_monitor.threshold('volume_factor') }} as factor,
    {{ lakeflow_monitor.threshold('volume_margin_rows') }} as margin,
    cast(null as double) as failed_count,
    cast(null as double) as checked_count,
    false as drops_rows
from table_days
window like_days as (partition by pipeline_id, table_name, day_number % 7 {{ lakeflow_monitor.over_the_past() }})
