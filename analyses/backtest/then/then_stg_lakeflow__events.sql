-- Each query in this folder stands in for a model that reads the outside world, and gives what it would have held at the clock.
-- This one appends the events that have happened since the last step.
select * replace ({{ lakeflow_monitor.wall_clock() }} as loaded_at)
from {{ lakeflow_monitor.backtest_copy('stg_lakeflow__events') }}
where
    event_at <= {{ lakeflow_monitor.wall_clock() }}
    and event_at > (
        select coalesce(max(staged.loaded_at), {{ lakeflow_monitor.from_micros(-1) }}) from {{ ref('stg_lakeflow__events') }} as staged
    )
