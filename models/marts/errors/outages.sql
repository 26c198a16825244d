-- One row per stretch of time in which one class of error hit several pipelines.
{{ config(grants=lakeflow_monitor.grants()) }}

with errors as (
    select
        pipeline_id,
        pipeline_name,
        event_id,
        event_at,
        root_cause_class,
        root_cause,
        category,
        lag(event_at) over (partition by root_cause_class order by event_at, pipeline_id, event_id) as previous_at
    from {{ ref('int_lakeflow__errors') }}
    where level = 'ERROR' and is_stable and not has_generic_class
),

stretches as (
    select
        *,
        count(case
            when
                {{ lakeflow_monitor.seconds_between('previous_at', 'event_at') }} > {{ lakeflow_monitor.setting('outage_minutes') * 60 }}
                then 1
        end) over (partition by root_cause_class order by event_at) as stretch
    from errors
)

select
    md5(root_cause_class || '|' || cast({{ lakeflow_monitor.micros('min(event_at)') }} as string)) as outage_id,
    root_cause_class as error_class,
    min(event_at) as started_at,
    max(event_at) as last_error_at,
    count(distinct pipeline_id) as pipeline_count,
    count(*) as error_count,
    {{ lakeflow_monitor.join_distinct('coalesce(pipeline_name, pipeline_id)') }} as pipeline_names,
    min(category) as category,
    min(root_cause) as root_cause
from stretches
group by root_cause_class, stretch
having count(distinct pipeline_id) > 1
