-- A snooze without a start does not say since when it has applied, and would quiet the whole past.
select * from {{ lakeflow_monitor.backtest_copy('alert_snoozes') }}
where starts_at <= {{ lakeflow_monitor.wall_clock() }}
