-- A continuous update's running time would dwarf the rest.
select
    runs.pipeline_name,
    runs.owner,
    date_trunc('hour', runs.run_start_time) as happened_at,
    phases.phase,
    case phases.phase
        when 'waiting' then runs.waiting_seconds
        when 'setting up' then runs.setup_seconds
        else runs.running_seconds
    end / 60 as minutes
from events_summary as runs
cross join (values ('waiting'), ('setting up'), ('running')) as phases (phase)
where
    not runs.is_continuous
    and not runs.is_dry_run
    and runs.run_start_time >= current_timestamp() - interval 30 days
