-- One row per pipeline: is it well, and if not, why?
with pipelines as (
    select
        *,
        case
            when coverage != 'read' then 'unmonitored'
            when consecutive_failures > 0 then 'failing'
            when is_down then 'down'
            when is_stuck then 'stuck'
            when is_overdue then 'overdue'
            when update_id is null then 'unknown'
            else 'healthy'
        end as health
    from {{ ref('int_lakeflow__pipeline_status') }}
),

table_faults as (
    select
        pipeline_id as faulty_pipeline_id,
        count(*) as broken_tables
    from {{ ref('int_lakeflow__table_status') }}
    where status in ('stalled', 'failed')
    group by pipeline_id
),

open_incidents as (
    select
        pipeline_id as failing_pipeline_id,
        last_error_message
    from {{ ref('int_lakeflow__incidents') }}
    where status = 'open'
)

select
    pipeline_id,
    pipeline_name,
    health,
    case
        when coverage = 'excluded' then 'It is in lakeflow_exclude_pipelines.'
        when coverage = 'removed' then 'No source in lakeflow_sources brings it any more.'
        when health = 'unmonitored' then concat_ws(' ', 'Source ' || source_name || ' is ' || coverage || '.', source_reason)
        when health = 'failing'
            then concat_ws(
                ' ',
                case
                    when consecutive_failures = 1 then 'An update failed:'
                    else cast(consecutive_failures as string) || ' updates in a row failed:'
                end,
                coalesce(last_error_message, 'the log gives no reason.')
            )
        when health = 'down' then down_reason
        when health = 'stuck' then stuck_reason
        when health = 'overdue' then overdue_reason
        when health = 'unknown' then 'It has had no real update yet.'
        when is_retired then 'It is retired.'
        when is_gateway and not has_progress_events then 'Running. Progress events are off, so no stall can be seen.'
        when is_live and broken_tables = 1 then 'Running, but one table is stalled or failed.'
        when is_live and broken_tables > 1
            then 'Running, but ' || cast(broken_tables as string) || ' tables are stalled or failed.'
        when is_live then 'An update is under way.'
        else 'The last update is ' || run_status || '.'
    end as health_reason,
    run_status as current_state,
    update_id as latest_update_id,
    last_outcome,
    last_success_at,
    consecutive_failures,
    {{ lakeflow_monitor.share('updates_completed', 'updates_completed + updates_failed') }} as success_rate,
    median_duration_seconds,
    p95_duration_seconds,
    expected_interval_seconds,
    inferred_interval_seconds,
    is_gateway,
    is_continuous,
    is_development,
    is_retired,
    owner,
    tier,
    source_name,
    last_event_at,
    observed_until
from pipelines
left join table_faults on pipelines.pipeline_id = table_faults.faulty_pipeline_id
left join open_incidents on pipelines.pipeline_id = open_incidents.failing_pipeline_id
