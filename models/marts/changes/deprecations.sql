-- One row per pipeline and deprecated feature that it was warned of.
with warnings as (
    select
        pipeline_id,
        coalesce(deprecation, 'UNKNOWN') as deprecation,
        count(*) as warning_count,
        min(event_at) as first_event_at,
        max({{ lakeflow_monitor.stamped(['message'], 'true') }}) as latest
    from {{ ref('stg_lakeflow__events') }}
    where event_type = 'deprecation'
    group by 1, 2
)

select
    pipeline_id,
    deprecation,
    latest.message,
    warning_count,
    first_event_at,
    latest.event_at as last_event_at
from warnings
