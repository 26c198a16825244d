-- Each pipeline's last 60 missed runs of 30 days, and how many there were. The oldest come first.
with missed as (
    select
        pipeline_id,
        due_at,
        count(*) over (partition by pipeline_id) as missed_count,
        row_number() over (partition by pipeline_id order by due_at desc) as recency
    from {{ ref('lakeflow_monitor', 'missed_runs') }}
    where due_at > {{ lakeflow_monitor.report_clock(days_back=30) }}
)

select
    pipeline_id,
    {{ lakeflow_monitor.micros('due_at') }} as due_at,
    missed_count
from missed
where recency <= 60
order by pipeline_id asc, recency desc
