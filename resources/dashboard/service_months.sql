select
    left(cast(service_date as string), 7) as service_month,
    pipeline_name,
    owner,
    sum(runs_due) as runs_due,
    sum(runs_met) as runs_met,
    round(100 - 100 * sum(minutes_unavailable) / sum(minutes_observed), 2) as percent_available,
    sum(incidents) as incidents,
    round(sum(recovery_minutes) / nullif(sum(incidents_recovered), 0)) as mean_minutes_to_recover
from service_levels
where service_date >= date_trunc('month', current_timestamp() - interval 1 month)
group by service_month, pipeline_name, owner
order by service_month desc, percent_available asc
