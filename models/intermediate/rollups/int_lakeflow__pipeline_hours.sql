-- One row per pipeline and hour with events: a rollup, see macros/modelling/increments.sql.
{{ config(materialized='lakeflow_increment', meta={'key': ['event_hour', 'pipeline_id'], 'cluster_by': ['event_hour']}) }}

with new_events as (
    select
        pipeline_id,
        {{ lakeflow_monitor.utc_hour('event_at') }} as event_hour,
        max(loaded_at) as loaded_at,
        count(*) as event_count,
        count(*) filter (where level = 'METRICS') as metrics_count,
        count(*) filter (where level = 'WARN') as warning_count,
        count(*) filter (where level = 'ERROR') as error_count,
        count(*) filter (where level = 'ERROR' and is_stable) as stable_error_count
    from {{ ref('stg_lakeflow__events') }}
    where {{ lakeflow_monitor.is_newly_loaded() }}
    group by 1, 2
),

parts as (
    {{ lakeflow_monitor.with_stored_rows('new_events') }}
)

select
    pipeline_id,
    event_hour,
    max(loaded_at) as loaded_at,
    {{ lakeflow_monitor.total('event_count') }} as event_count,
    {{ lakeflow_monitor.total('metrics_count') }} as metrics_count,
    {{ lakeflow_monitor.total('warning_count') }} as warning_count,
    {{ lakeflow_monitor.total('error_count') }} as error_count,
    {{ lakeflow_monitor.total('stable_error_count') }} as stable_error_count
from parts
group by 1, 2
