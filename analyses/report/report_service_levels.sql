-- The last 30 days' service, the worst first: by pipeline, by owner and tier (no pipeline_id), and by owner (no tier either).
with days as (
    select
        pipeline_id,
        coalesce(owner, '(none)') as owner,
        coalesce(tier, '(none)') as tier,
        runs_due,
        runs_met,
        minutes_observed,
        minutes_unavailable,
        incidents,
        incidents_recovered,
        recovery_minutes
    from {{ ref('lakeflow_monitor', 'service_levels') }}
    where service_date > (
        select {{ lakeflow_monitor.utc_day(lakeflow_monitor.add_seconds('max(sources.observed_until)', -2592000)) }}
        from {{ ref('lakeflow_monitor', 'source_status') }} as sources
    )
),

totals as (
    select
        owner,
        tier,
        pipeline_id,
        {{ lakeflow_monitor.total('runs_due') }} as runs_due,
        {{ lakeflow_monitor.total('runs_met') }} as runs_met,
        {{ lakeflow_monitor.share('sum(runs_met)', 'sum(runs_due)') }} as met_share,
        1 - {{ lakeflow_monitor.share('sum(minutes_unavailable)', 'sum(minutes_observed)') }} as available_share,
        {{ lakeflow_monitor.total('incidents') }} as incidents,
        60 * {{ lakeflow_monitor.share('sum(recovery_minutes)', 'sum(incidents_recovered)') }} as recovery_seconds
    from days
    group by rollup(owner, tier, pipeline_id)
)

select *
from totals
where owner is not null
order by least(met_share, available_share) asc nulls last, owner asc, pipeline_id asc nulls first
