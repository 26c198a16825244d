-- One row per pipeline, job that has run it lately, and change of that job, typed. A trigger that is not known is null.
{% set listed = lakeflow_monitor.inventory_shape('jobs') %}
{% set shape = dict.fromkeys(['first_run_micros', 'last_run_micros', 'periods', 'changed_micros', 'deleted_micros'], 'bigint') %}
{% do shape.update({'job_id': none, 'listed': listed, 'triggers': [listed['trigger']]}) %}

with parsed_rows as (
    select
        pipeline_id,
        fields,
        {{ lakeflow_monitor.parse_json('fields', shape) }} as job
    from {{ ref('stg_lakeflow__inventory') }}
    where part = 'jobs' and pipeline_id is not null
),

-- A job with several triggers has them in `triggers`, and none in `trigger`.
elements as (
    select
        *,
        {{ lakeflow_monitor.each_or_null(
            "case when job.listed.trigger_type = 'MULTIPLE' or job.listed['trigger'] is null then job.triggers end"
        ) }} as one_of_several
    from parsed_rows
),

triggers as (
    select
        *,
        coalesce(one_of_several, job.listed['trigger']) as starts
    from elements
),

typed_triggers as (
    select
        pipeline_id,
        fields,
        job,
        coalesce(try_cast(job.listed.paused as boolean) or try_cast(starts.paused as boolean), false) as is_paused,
        nullif(trim({{ lakeflow_monitor.regex_replace('starts.schedule.quartz_cron_expression', '\\s+', ' ') }}), '') as schedule,
        starts.schedule.timezone_id as timezone,
        nullif({{ lakeflow_monitor.to_number("starts.periodic['interval']") }}, 0)
        * case upper(starts.periodic.units)
            when 'MINUTES' then 60 when 'HOURS' then 3600 when 'DAYS' then 86400 when 'WEEKS' then 604800
        end as interval_seconds,
        coalesce(try_cast(starts.continuous.enabled as boolean), job.listed.trigger_type = 'CONTINUOUS', false) as is_continuous
    from triggers
),

changes as (
    select
        *,
        schedule is not null or interval_seconds is not null or is_continuous as is_timed,
        {{ lakeflow_monitor.from_micros('job.deleted_micros') }} as delete_time
    from typed_triggers
)

select
    pipeline_id,
    job.job_id,
    {{ lakeflow_monitor.from_micros('job.first_run_micros') }} as first_run_at,
    {{ lakeflow_monitor.from_micros('job.last_run_micros') }} as last_run_at,
    job.periods,
    {{ lakeflow_monitor.tagged_columns('job.listed.tags') }},
    {{ lakeflow_monitor.from_micros('job.changed_micros') }} as changed_at,
    case when delete_time <= {{ lakeflow_monitor.wall_clock() }} then delete_time end as deleted_at,
    coalesce(delete_time <= {{ lakeflow_monitor.wall_clock() }}, false) as is_deleted,
    is_paused,
    schedule,
    timezone,
    interval_seconds,
    is_continuous,
    not is_timed and coalesce(job.listed.trigger_type in ('MULTIPLE', 'CRON', 'PERIODIC'), job.triggers is not null)
        as has_unread_trigger,
    count(case when is_timed and not is_paused then 1 end) over (partition by pipeline_id, fields) as running_triggers
from changes
-- Each of several triggers is a promise of the job, so any one that runs is safe to hold it to.
qualify row_number() over (
    partition by pipeline_id, fields
    order by
        is_timed desc, is_paused asc, is_continuous desc, interval_seconds asc nulls last,
        schedule asc nulls last, timezone asc nulls last
) = 1
