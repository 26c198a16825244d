-- The alerts that paged or opened most often in the last 30 days. One that was snoozed all along made no noise.
select
    rule,
    pipeline_name,
    owner,
    count(*) as openings,
    count(paged_at) as pages,
    count(*) filter (where closed_at is null) as still_open,
    median({{ lakeflow_monitor.seconds_between('opened_at', 'closed_at') }}) / 60 as median_minutes_open,
    max(opened_at) as last_opened_at
from {{ ref('alert_history') }}
where shown_at is not null and opened_at > {{ lakeflow_monitor.add_seconds(lakeflow_monitor.wall_clock(), -30 * 86400) }}
group by rule, pipeline_name, owner
order by pages desc, openings desc, rule asc, pipeline_name asc nulls last
