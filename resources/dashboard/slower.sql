-- The rules are those of analyses/slower_pipelines.sql.
with runs as (
    select
        *,
        (duration_seconds - coalesce(waiting_seconds, 0)) / 60 as minutes,
        run_start_time > current_timestamp() - interval 7 days as is_recent
    from events_summary
    where
        run_status = 'COMPLETED' and run_start_time > current_timestamp() - interval 35 days
        and not (is_continuous or is_attended or is_partial or is_dry_run) and is_full_refresh is not true
)

select
    pipeline_name,
    owner,
    round(median(case when is_recent then minutes end), 1) as recent_minutes,
    round(median(case when not is_recent then minutes end), 1) as earlier_minutes
from runs
group by pipeline_id, pipeline_name, owner
having count(*) filter (where not is_recent) >= 3 and recent_minutes > earlier_minutes * 1.1
order by recent_minutes - earlier_minutes desc
