-- One row per pipeline that a job has run lately, and stretch of time in which one job's trigger applied to it, or none did.
-- The stretches follow each other from the epoch on, and the last has no end.
{{ config(materialized='table') }}

with changes as (
    select
        *,
        concat_ws('|', schedule, timezone, cast(interval_seconds as string), cast(is_continuous as string)) as trigger_text
    from {{ ref('stg_lakeflow__job_changes') }}
),

-- Most changes of a job, such as a deploy, leave its trigger as it was. So does a pause, since the runs that it skips are missed.
changes_with_news as (
    select
        *,
        coalesce(trigger_text != lag(trigger_text) over in_order or (lag(is_paused) over in_order and not is_paused), true)
            as is_new_trigger,
        is_paused and not lag(is_paused) over in_order as is_new_pause,
        -- The system tables do not show a job's tasks. These are the edits that can have added the pipeline, and taken it out.
        max(case when changed_at <= first_run_at then changed_at end) over (partition by pipeline_id, job_id) as joined_at,
        min(case when changed_at > last_run_at then changed_at end) over (partition by pipeline_id, job_id) as left_at,
        min(deleted_at) over (partition by pipeline_id, job_id) as job_deleted_at
    from changes
    window in_order as (partition by pipeline_id, job_id order by changed_at, is_deleted, is_paused, trigger_text)
),

states as (
    select
        *,
        greatest(changed_at, joined_at) as from_at,
        lead(changed_at) over in_order as until_at,
        max(case when is_new_trigger then changed_at end) over in_order as in_force_since,
        case when is_paused then max(case when is_new_pause then changed_at end) over in_order end as paused_since
    from changes_with_news
    where is_new_trigger or is_new_pause
    window in_order as (partition by pipeline_id, job_id order by changed_at, is_deleted, is_paused, trigger_text)
),

-- A job that was always paused, or that goes on running a day into its pause, is started by something else.
jobs as (
    select
        *,
        (is_continuous or schedule is not null or interval_seconds is not null) and (not is_paused or paused_since is not null)
            as has_trigger,
        {{ lakeflow_monitor.add_seconds('paused_since', 86400) }} as takeover_from
    from states
),

jobs_with_ends as (
    select
        *,
        least(job_deleted_at, case when last_run_at >= takeover_from then last_run_at end) as ended_at
    from jobs
),

-- The times at which another trigger can begin to apply.
moments as (
    select distinct
        jobs.pipeline_id,
        case kinds.kind
            when 'epoch' then {{ lakeflow_monitor.from_micros(0) }}
            when 'change' then jobs.from_at
            when 'first run' then jobs.first_run_at
            when 'leaving' then jobs.left_at
            when 'end' then jobs.ended_at
        end as moment_at
    from jobs_with_ends as jobs
    cross join (values ('epoch'), ('change'), ('first run'), ('leaving'), ('end')) as kinds (kind)
),

candidates as (
    select
        moments.pipeline_id,
        moments.moment_at,
        jobs.job_id,
        jobs.schedule,
        jobs.timezone,
        jobs.interval_seconds,
        jobs.is_continuous,
        jobs.in_force_since,
        jobs.paused_since,
        jobs.takeover_from,
        jobs.first_run_at,
        jobs.last_run_at,
        jobs.periods,
        case
            when jobs.ended_at <= moments.moment_at then false
            -- The pipeline has moved: this job was edited after it last ran it, and another job has begun to.
            when
                jobs.left_at <= moments.moment_at
                and max(jobs.first_run_at) over (partition by moments.pipeline_id, moments.moment_at) > jobs.last_run_at
                then false
            else coalesce(jobs.has_trigger, false)
        end as applies
    from moments
    left join jobs_with_ends as jobs
        on
            moments.pipeline_id = jobs.pipeline_id and moments.moment_at >= jobs.from_at
            and coalesce(moments.moment_at < jobs.until_at, true)
    where moments.moment_at is not null
),

-- Any success meets a promise, so of several jobs, the one that runs it most asks the most.
chosen as (
    select
        *,
        case when applies then job_id end as applied_job_id,
        case when applies then in_force_since end as applied_since
    from candidates
    qualify row_number() over (
        partition by pipeline_id, moment_at
        order by applies desc, moment_at < first_run_at asc, paused_since is not null asc, periods desc, last_run_at desc, job_id asc
    ) = 1
),

-- To resume a job is to give it a new trigger, so each has at most one pause.
stretches as (
    select
        *,
        max(paused_since) over (partition by pipeline_id, applied_job_id, applied_since) as last_paused_since,
        max(takeover_from) over (partition by pipeline_id, applied_job_id, applied_since) as last_takeover_from
    from chosen
    qualify
        lag(moment_at) over (partition by pipeline_id order by moment_at) is null
        or applied_job_id is distinct from lag(applied_job_id) over (partition by pipeline_id order by moment_at)
        or applied_since is distinct from lag(applied_since) over (partition by pipeline_id order by moment_at)
)

select
    pipeline_id,
    moment_at as from_at,
    lead(moment_at) over (partition by pipeline_id order by moment_at) as until_at,
    applied_job_id as job_id,
    case when applies then schedule end as schedule,
    case
        when not applies then null
        when upper(coalesce(timezone, 'UTC')) = 'UTC' then 'UTC'
        when {{ lakeflow_monitor.is_time_zone('timezone') }} then timezone
    end as timezone,
    case when applies then interval_seconds end as interval_seconds,
    applies and is_continuous as is_continuous,
    applied_since as in_force_since,
    case when applies then last_paused_since end as paused_since,
    case when applies then last_takeover_from end as takeover_from,
    case when applies then first_run_at end as first_run_at
from stretches
