-- One row per pipeline that a scheduled job runs: how long after it is due the job usually reaches it. It may wait behind
-- other tasks, or take part in only some of the job's runs.
with job_starts as (
    select
        pipeline_id,
        {{ lakeflow_monitor.epoch_seconds('started_at') }} as start_second,
        lag({{ lakeflow_monitor.epoch_seconds('started_at') }}) over (partition by pipeline_id order by update_number) as previous_second
    from {{ ref('int_lakeflow__updates') }}
    where counts_for_health and trigger_cause = 'JOB_TASK'
    qualify row_number() over (partition by pipeline_id order by update_number desc) <= 9
),

job_waits as (
    select
        starts.pipeline_id,
        starts.start_second - {{ lakeflow_monitor.delay_counts_from('instants.new_second', 'starts.previous_second') }} as wait_seconds
    from job_starts as starts
    inner join {{ ref('int_lakeflow__due_times') }} as instants on starts.pipeline_id = instants.pipeline_id and instants.span = 'nearby'
    where
        instants.new_second > greatest(starts.previous_second, instants.in_force_second) and instants.new_second <= starts.start_second
        and instants.in_force_second is not null and starts.start_second <= instants.kept_second
    group by starts.pipeline_id, starts.start_second, starts.previous_second
)

select
    pipeline_id,
    median(wait_seconds) as delay_seconds
from job_waits
group by pipeline_id
