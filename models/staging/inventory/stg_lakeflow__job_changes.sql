-- One row per pipeline, job that has run it lately, and change of that job, typed. A trigger that is not known is null.
{% set shape = dict.fromkeys(['first_run_micros', 'last_run_micros', 'periods', 'changed_micros', 'deleted_micros'], 'bigint') %}
{% do shape.update({'job_id': none, 'listed': lakeflow_monitor.inventory_shape('jobs')}) %}

with parsed_rows as (
    select
        pipeline_id,
        {{ lakeflow_monitor.parse_json('fields', shape) }} as job
    from {{ ref('stg_lakeflow__inventory') }}
    where part = 'jobs' and pipeline_id is not null
),

changes as (
    select
        *,
        job.listed['trigger'] as starts
    from parsed_rows
)

select
    pipeline_id,
    job.job_id,
    {{ lakeflow_monitor.from_micros('job.first_run_micros') }} as first_run_at,
    {{ lakeflow_monitor.from_micros('job.last_run_micros') }} as last_run_at,
    job.periods,
    {{ lakeflow_monitor.from_micros('job.changed_micros') }} as changed_at,
    coalesce({{ lakeflow_monitor.from_micros('job.deleted_micros') }} <= {{ lakeflow_monitor.wall_clock() }}, false) as is_deleted,
    coalesce(try_cast(job.listed.paused as boolean), false) as is_paused,
    nullif(trim({{ lakeflow_monitor.regex_replace('starts.schedule.quartz_cron_expression', '\\s+', ' ') }}), '') as schedule,
    starts.schedule.timezone_id as timezone,
    nullif({{ lakeflow_monitor.to_number("starts.periodic['interval']") }}, 0)
    * case upper(starts.periodic.units) when 'MINUTES' then 60 when 'HOURS' then 3600 when 'DAYS' then 86400 when 'WEEKS' then 604800 end
        as interval_seconds,
    coalesce(try_cast(starts.continuous.enabled as boolean), job.listed.trigger_type = 'CONTINUOUS', false) as is_continuous
from changes
