-- Up to 5 different errors from each pipeline's last 30 days of events: the current ones, and then the newest.
with open_incidents as (
    select
        pipeline_id,
        min(started_at) as started_at
    from {{ ref('lakeflow_monitor', 'incidents') }}
    where status = 'open'
    group by pipeline_id
),

flows as (
    select
        pipeline_id,
        flow_name,
        max(table_name) as table_name
    from {{ ref('lakeflow_monitor', 'flow_runs') }}
    group by pipeline_id, flow_name
),

errors as (
    select
        errors.pipeline_id,
        errors.event_id,
        errors.event_at,
        errors.update_id,
        errors.flow_name,
        errors.error_message,
        coalesce(errors.error_message, errors.message) as message,
        errors.root_cause_class,
        errors.root_cause,
        errors.category,
        errors.first_step,
        flows.table_name,
        -- It is of a table that is still failed, of an attempt of the open incident, or of a whole run that is under way.
        coalesce(
            (tables.status = 'failed' and errors.event_at >= tables.failed_at)
            or (updates.run_status = 'FAILED' and updates.run_end_time >= open_incidents.started_at)
            or (errors.flow_name is null and updates.run_end_time is null and not updates.is_continuous and not updates.is_abandoned),
            false
        ) as still_holds
    from {{ ref('lakeflow_monitor', 'error_events') }} as errors
    inner join {{ ref('lakeflow_monitor', 'run_health') }} as pipelines on errors.pipeline_id = pipelines.pipeline_id
    left join {{ ref('lakeflow_monitor', 'events_summary') }} as updates
        on errors.pipeline_id = updates.pipeline_id and errors.update_id = updates.update_id
    left join open_incidents on errors.pipeline_id = open_incidents.pipeline_id
    left join flows on errors.pipeline_id = flows.pipeline_id and errors.flow_name = flows.flow_name
    left join {{ ref('lakeflow_monitor', 'table_progress') }} as tables
        on flows.pipeline_id = tables.pipeline_id and flows.table_name = tables.table_name
    where
        errors.level = 'ERROR'
        and (
            errors.event_at > {{ lakeflow_monitor.add_seconds('pipelines.last_event_at', -2592000) }}
            or errors.event_at = tables.failed_at
        )
        and errors.event_at <= {{ lakeflow_monitor.wall_clock() }}
        and updates.is_dry_run is not true
        -- When a flow is to blame, the update's own error only says that a flow failed.
        and not coalesce(errors.event_type = 'update_progress' and errors.error_message != updates.error_message, false)
),

different_errors as (
    select
        *,
        count(*) over (partition by pipeline_id, message, root_cause) as error_count
    from errors
    qualify row_number() over (
        partition by pipeline_id, message, root_cause order by still_holds desc, event_at desc, flow_name asc nulls last, event_id asc
    ) = 1
),

open_failures as (
    select distinct
        pipeline_id,
        error_message,
        root_cause
    from {{ ref('lakeflow_monitor', 'incidents') }}
    where status = 'open'
),

ranked_errors as (
    select
        errors.*,
        failures.pipeline_id is not null as is_of_open_incident,
        row_number() over (
            partition by errors.pipeline_id
            order by failures.pipeline_id is not null desc, errors.still_holds desc, errors.event_at desc, errors.event_id asc
        ) as error_rank
    from different_errors as errors
    left join open_failures as failures
        on
            errors.pipeline_id = failures.pipeline_id and errors.error_message = failures.error_message
            and errors.root_cause is not distinct from failures.root_cause
)

select
    pipeline_id,
    {{ lakeflow_monitor.micros('event_at') }} as event_at,
    update_id,
    {{ lakeflow_monitor.shortened('flow_name', 200) }} as flow_name,
    table_name,
    error_count,
    is_of_open_incident,
    is_of_open_incident or still_holds as is_current,
    category,
    first_step,
    {{ lakeflow_monitor.shortened('root_cause_class', 100) }} as root_cause_class,
    {{ lakeflow_monitor.shortened('coalesce(root_cause, message)', 'case when error_rank = 1 then 1500 else 200 end') }} as root_cause,
    case when error_rank = 1 and message != root_cause then {{ lakeflow_monitor.shortened('message', 600) }} end as message
from ranked_errors
where error_rank <= 5
order by pipeline_id, error_rank
