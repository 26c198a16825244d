select
    left(cast(service_date as string), 7) as service_month,
    pipeline_name,
    owner,
    environment,
    sum(runs_due) as runs_due,
    sum(runs_met) as runs_met,
    -- Rounded down, so that only a month without downtime reads 100.
    floor(round(10000 - 10000 * sum(minutes_unavailable) / sum(minutes_observed), 6)) / 100 as percent_available,
    sum(incidents) as incidents,
    round(sum(recovery_minutes) / nullif(sum(incidents_recovered), 0)) as mean_minutes_to_recover
from service_levels
where service_date >= date_trunc('month', current_timestamp() - interval 1 month)
group by service_month, pipeline_name, owner, environment, is_production
order by service_month desc, is_production desc, percent_available asc
