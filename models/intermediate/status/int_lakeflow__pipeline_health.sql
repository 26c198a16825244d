-- One row per pipeline: its status, with the one verdict that explains the most, and the reason.
{{ config(materialized='table') }}

with table_faults as (
    select
        pipeline_id,
        table_name,
        case when is_broken then 0 else 1 end as fault_rank,
        case status when 'failed' then 'has failed. ' else 'is stalled. ' end || status_reason as fault
    from {{ ref('int_lakeflow__table_status') }}
    where status in ('stalled', 'failed')
    union all
    select
        pipeline_id,
        table_name,
        2 as fault_rank,
        'is overdue. ' || overdue_reason as fault
    from {{ ref('int_lakeflow__promise_status') }}
    where is_overdue and table_name is not null
    union all
    select
        pipeline_id,
        table_name,
        3 as fault_rank,
        'is over its limit. ' || reason as fault
    from {{ ref('int_lakeflow__drop_status') }}
    union all
    select
        pipeline_id,
        table_name,
        4 as fault_rank,
        'is ' || {{ lakeflow_monitor.duration_text('lag_seconds') }} || ' behind.' as fault
    from {{ ref('int_lakeflow__table_status') }}
    where lag_seconds > max_lag_seconds
    union all
    select
        pipeline_id,
        table_name,
        5 as fault_rank,
        'is ' || {{ lakeflow_monitor.duration_text('lag_seconds') }} || ' behind its gateway.' as fault
    from {{ ref('int_lakeflow__delivery_status') }}
    where lag_seconds > max_lag_seconds
),

faulty_tables as (
    select * from table_faults
    qualify row_number() over (partition by pipeline_id, table_name order by fault_rank, fault) = 1
),

worst_faults as (
    select
        pipeline_id,
        fault_rank = 0 as has_broken_table,
        'Table ' || table_name || ' ' || fault as fault,
        count(*) over (partition by pipeline_id) as faulty_tables
    from faulty_tables
    qualify row_number() over (partition by pipeline_id order by fault_rank, table_name) = 1
),

anomalies as (
    select
        pipeline_id,
        reason
    from {{ ref('int_lakeflow__known_anomalies') }}
    qualify row_number() over (partition by pipeline_id order by since desc, measure desc, subject asc) = 1
),

pipelines as (
    select
        pipelines.*,
        promises.overdue_reason,
        promises.inferred_interval_seconds,
        coalesce(pipelines.expected_interval_seconds, promises.expected_interval_seconds) as interval_in_force_seconds,
        promises.schedule as schedule_in_force,
        promises.last_due_at,
        promises.next_due_at,
        incidents.error_text,
        worst_faults.fault,
        worst_faults.faulty_tables,
        flapping.reason as flapping_reason,
        anomalies.reason as anomaly_reason,
        case
            when pipelines.coverage != 'read' then 'unmonitored'
            when pipelines.superseded_by is not null or pipelines.deleted_at is not null then 'healthy'
            when pipelines.consecutive_failures > 0 and not pipelines.has_completed_since_failure then 'failing'
            when pipelines.is_down then 'down'
            when pipelines.is_stuck then 'stuck'
            -- A stream whose table has failed is silent for that reason.
            when promises.is_overdue and not (promises.kind = 'silence' and worst_faults.has_broken_table is true) then 'overdue'
            when
                pipelines.is_watched
                and (pipelines.consecutive_failures > 0 or pipelines.keeps_being_canceled or worst_faults.fault is not null)
                then 'degraded'
            when flapping.pipeline_id is not null or anomalies.pipeline_id is not null then 'degraded'
            when pipelines.update_id is null then 'unknown'
            else 'healthy'
        end as health
    from {{ ref('int_lakeflow__pipeline_status') }} as pipelines
    left join {{ ref('int_lakeflow__promise_status') }} as promises
        on pipelines.pipeline_id = promises.pipeline_id and promises.table_name is null
    left join {{ ref('int_lakeflow__incidents') }} as incidents
        on pipelines.pipeline_id = incidents.pipeline_id and incidents.status = 'open'
    left join {{ ref('int_lakeflow__flapping') }} as flapping on pipelines.pipeline_id = flapping.pipeline_id
    left join anomalies on pipelines.pipeline_id = anomalies.pipeline_id
    left join worst_faults on pipelines.pipeline_id = worst_faults.pipeline_id
)

select
    *,
    case
        when coverage = 'excluded' then 'It is in lakeflow_exclude_pipelines.'
        when coverage = 'removed' then 'No source in lakeflow_sources brings it any more.'
        when health = 'unmonitored' then concat_ws(' ', 'Source ' || source_name || ' is ' || coverage || '.', source_reason)
        when superseded_by is not null then 'It is retired: ' || superseded_by || ' has taken its name.'
        when deleted_at is not null then 'It is retired: it was deleted at ' || {{ lakeflow_monitor.time_text('deleted_at') }} || '.'
        when health = 'failing'
            then concat_ws(
                ' ',
                case
                    when consecutive_failures = 1 then 'An update failed:'
                    else cast(consecutive_failures as string) || ' updates in a row failed:'
                end,
                coalesce(error_text, 'the log gives no reason.')
            )
        when health = 'down' then down_reason
        when health = 'stuck' then stuck_reason
        when health = 'overdue' then overdue_reason
        when health = 'degraded'
            then coalesce(
                canceled_reason,
                coalesce(cast(nullif(faulty_tables, 1) as string) || ' tables have a fault. ', '') || fault,
                flapping_reason,
                case when consecutive_failures = 0 then anomaly_reason end,
                'Partial refreshes complete, but what failed has not run well since: ' || coalesce(error_text, 'the log gives no reason.')
            )
        when health = 'unknown' then 'It has had no real update yet.'
        when is_retired then 'It is retired.'
        when is_gateway and not has_progress_events then 'Running. Progress events are off, so no stall can be seen.'
        when is_live then 'An update is under way.'
        else 'The last update is ' || run_status || coalesce(' (' || cancellation_cause || ')', '') || '.'
    end as health_reason
from pipelines
