-- One row per pipeline that a job runs on a schedule, periodically or continuously: that job's trigger, and since when.
with changes as (
    select
        *,
        concat_ws('|', cast(is_paused as string), schedule, timezone, cast(interval_seconds as string), cast(is_continuous as string))
            as trigger_text
    from {{ ref('stg_lakeflow__job_changes') }}
),

-- Most changes of a job, such as a deploy, leave its trigger as it was.
changes_with_news as (
    select
        *,
        coalesce(trigger_text != lag(trigger_text) over (partition by pipeline_id, job_id order by changed_at, trigger_text), true)
            as is_new_trigger
    from changes
),

jobs as (
    select
        *,
        max(case when is_new_trigger then changed_at end) over (partition by pipeline_id, job_id) as in_force_since,
        max(first_run_at) over (partition by pipeline_id) as newest_job_since
    from changes_with_news
    qualify row_number() over (partition by pipeline_id, job_id order by changed_at desc, is_deleted desc, trigger_text desc) = 1
),

active_jobs as (
    select * from jobs
    where
        not is_paused and not is_deleted and (is_continuous or schedule is not null or interval_seconds is not null)
        -- The pipeline has moved: this job was edited after it last ran it, and another job has begun to.
        and not (changed_at > last_run_at and newest_job_since > last_run_at)
)

select
    pipeline_id,
    job_id,
    schedule,
    case
        when upper(coalesce(timezone, 'UTC')) = 'UTC' then 'UTC'
        when {{ lakeflow_monitor.is_time_zone('timezone') }} then timezone
    end as timezone,
    interval_seconds,
    is_continuous,
    in_force_since,
    first_run_at
from active_jobs
-- Any success meets a promise, so of several jobs, the one that runs it most asks the most.
qualify row_number() over (partition by pipeline_id order by periods desc, last_run_at desc, job_id asc) = 1
