-- One row: from when to when the monitor has seen the logs, and whether this release has stored them.
with events as (
    select min(event_at) as first_event_at from {{ ref('stg_lakeflow__events') }}
),

sources as (
    select
        max(observed_until) as observed_until,
        min(format) as stored_format
    from {{ ref('int_lakeflow__collection_state') }}
)

select
    {{ lakeflow_monitor.micros('events.first_event_at') }} as first_event_at,
    {{ lakeflow_monitor.micros('least(sources.observed_until, ' ~ lakeflow_monitor.wall_clock() ~ ')') }} as last_seen_at,
    sources.stored_format = {{ lakeflow_monitor.stored_format() }} as is_current
from events
cross join sources
