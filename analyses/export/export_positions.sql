-- One row per destination and stream: the loads to send next. Those that are partly sent come before any newer.
with staging as (
    select max(loaded_at) as newest_load from {{ ref('stg_lakeflow__events') }}
)

select
    positions.destination,
    positions.stream_name,
    {{ lakeflow_monitor.micros('positions.since') }} as since_at,
    {{ lakeflow_monitor.micros('positions.loaded_after') }} as loaded_after_at,
    {{ lakeflow_monitor.micros('coalesce(positions.loaded_until, greatest(staging.newest_load, positions.loaded_after))') }}
        as loaded_until_at,
    positions.last_key,
    {{ lakeflow_monitor.micros('positions.finished_at') }} as finished_at
from {{ ref('int_lakeflow__export_positions') }} as positions
cross join staging
