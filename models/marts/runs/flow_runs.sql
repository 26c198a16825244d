-- One row per update and flow.
{{ config(grants=lakeflow_monitor.grants()) }}

with runs as (
    select
        flows.*,
        updates.duration_seconds as update_seconds,
        updates.started_at as update_started_at,
        pipelines.pipeline_name,
        pipelines.owner
    from {{ ref('int_lakeflow__flow_runs') }} as flows
    inner join {{ ref('int_lakeflow__updates') }} as updates
        on flows.pipeline_id = updates.pipeline_id and flows.update_id = updates.update_id
    left join {{ ref('int_lakeflow__pipelines') }} as pipelines on flows.pipeline_id = pipelines.pipeline_id
    where flows.flow_name is not null and not updates.is_test_only
),

runs_with_predecessors as (
    select
        *,
        -- Runs without an id go apart, so that each run meets the last one that had an id.
        lag(last_flow_id) over (
            partition by pipeline_id, flow_name, last_flow_id is null order by update_started_at, update_id
        ) as previous_flow_id,
        -- A flow that logged no ending stops with its update.
        coalesce(ended_at, greatest({{ lakeflow_monitor.add_seconds('update_started_at', 'update_seconds') }}, started_at)) as stopped_at
    from runs
)

select
    pipeline_id,
    update_id,
    flow_name,
    table_name,
    phase,
    status,
    started_at,
    ended_at,
    {{ lakeflow_monitor.seconds_between('started_at', 'stopped_at') }} as duration_seconds,
    rows_output,
    rows_upserted,
    rows_deleted,
    rows_dropped,
    bytes_output,
    executor_ms / 1e3 as executor_seconds,
    last_flow_id as flow_id,
    -- A materialized view takes a new id in every update.
    coalesce(phase != 'batch' and (first_flow_id != last_flow_id or first_flow_id != previous_flow_id), false) as is_reset,
    case when status = 'FAILED' then error_class end as error_class,
    case when status = 'FAILED' then error_message end as error_message,
    pipeline_name,
    owner,
    is_helper,
    is_dry_run
from runs_with_predecessors
