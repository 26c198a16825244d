-- The last 30 days' service, the worst first: by pipeline, by owner and tier (no pipeline_id), and by owner (no tier either).
-- Non-production has totals of its own, which come last.
with days as (
    select
        pipeline_id,
        coalesce(owner, '(none)') as owner,
        coalesce(tier, '(none)') as tier,
        environment,
        is_production,
        service_date,
        runs_due,
        runs_met,
        minutes_observed,
        minutes_unavailable,
        incidents,
        incidents_recovered,
        recovery_minutes
    from {{ ref('lakeflow_monitor', 'service_levels') }}
    where service_date > {{ lakeflow_monitor.utc_day(lakeflow_monitor.report_clock(days_back=30)) }}
),

totals as (
    select
        is_production,
        owner,
        tier,
        pipeline_id,
        case when pipeline_id is not null then max(environment) end as environment,
        cast(min(service_date) as string) as first_day,
        cast(max(service_date) as string) as last_day,
        {{ lakeflow_monitor.total('runs_due') }} as runs_due,
        {{ lakeflow_monitor.total('runs_met') }} as runs_met,
        {{ lakeflow_monitor.share('sum(runs_met)', 'sum(runs_due)') }} as met_share,
        1 - {{ lakeflow_monitor.share('sum(minutes_unavailable)', 'sum(minutes_observed)') }} as available_share,
        60 * sum(minutes_unavailable) as unavailable_seconds,
        {{ lakeflow_monitor.total('incidents') }} as incidents,
        60 * {{ lakeflow_monitor.share('sum(recovery_minutes)', 'sum(incidents_recovered)') }} as recovery_seconds
    from days
    group by rollup(is_production, owner, tier, pipeline_id)
)

select *
from totals
where owner is not null
order by is_production desc, least(met_share, available_share) asc nulls last, owner asc, pipeline_id asc nulls first
