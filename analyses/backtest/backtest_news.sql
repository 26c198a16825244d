-- The alerts that were first shown at the clock, or became pages then. The history will hold only their last state.
select * from {{ ref('alert_history') }}
where {{ lakeflow_monitor.wall_clock() }} in (shown_at, paged_at) and closed_at is null
