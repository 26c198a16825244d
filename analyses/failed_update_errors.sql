-- The errors and warnings of one update: --vars '{lakeflow_update_id: <id>}', or else the last one that failed.
with chosen as (
    select update_id
    from {{ ref('events_summary') }}
    where
        update_id = {{ lakeflow_monitor.literal(var('lakeflow_update_id', none)) }}
        or ({{ lakeflow_monitor.literal(var('lakeflow_update_id', none)) }} is null and run_status = 'FAILED')
    order by run_end_time desc nulls last, update_id asc
    limit 1
)

select
    errors.pipeline_name,
    errors.update_id,
    errors.event_at,
    errors.level,
    errors.flow_name,
    errors.message,
    errors.root_cause,
    errors.first_step
from {{ ref('error_events') }} as errors
inner join chosen on errors.update_id = chosen.update_id
order by errors.event_at, errors.event_id
