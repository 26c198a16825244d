-- The service level and the time to recover of each owner's production pipelines, last month and this month so far.
with days as (
    select
        *,
        left(cast(service_date as string), 7) as service_month,
        max(year(service_date) * 12 + month(service_date)) over () - (year(service_date) * 12 + month(service_date)) as months_ago
    from {{ ref('service_levels') }}
    where is_production
)

select
    service_month,
    owner,
    {{ lakeflow_monitor.share('sum(runs_met)', 'sum(runs_due)') }} as met_share,
    1 - {{ lakeflow_monitor.share('sum(minutes_unavailable)', 'sum(minutes_observed)') }} as availability,
    sum(incidents) as incidents,
    {{ lakeflow_monitor.share('sum(recovery_minutes)', 'sum(incidents_recovered)') }} as mean_minutes_to_recover,
    sum(incidents) - sum(incidents_recovered) as incidents_not_recovered,
    count(distinct coalesce(pipeline_name, pipeline_id)) as pipelines,
    sum(runs_due) as runs_due,
    sum(runs_met) as runs_met,
    sum(minutes_unavailable) as minutes_unavailable
from days
where months_ago <= 1
group by service_month, owner
order by service_month asc, availability asc, owner asc nulls last
