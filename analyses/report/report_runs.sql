-- Each pipeline's last 30 updates, and up to 200 if they ran in the last two days. The oldest come first.
with updates as (
    select
        updates.*,
        {{ lakeflow_monitor.add_seconds('updates.run_start_time', 'updates.duration_seconds') }}
        > {{ lakeflow_monitor.report_clock(days_back=2) }} as is_recent,
        row_number() over (partition by updates.pipeline_id order by updates.run_start_time desc, updates.update_id asc) as recency
    from {{ ref('lakeflow_monitor', 'events_summary') }} as updates
    where updates.run_start_time <= {{ lakeflow_monitor.wall_clock() }}
)

select
    pipeline_id,
    case
        when is_dry_run then 'dry run'
        when run_status in ('COMPLETED', 'FAILED', 'CANCELED') then lower(run_status)
        when is_abandoned then 'abandoned'
        else 'open'
    end as outcome,
    trigger_cause,
    is_full_refresh,
    is_continuous,
    is_recent,
    {{ lakeflow_monitor.micros('run_start_time') }} as started_at,
    round(duration_seconds) as duration_seconds,
    round(waiting_seconds) as waiting_seconds,
    round(setup_seconds) as setup_seconds,
    round(running_seconds) as running_seconds,
    total_rows_affected as row_count
from updates
where recency <= 30 or (is_recent and recency <= 200)
order by pipeline_id asc, recency desc
