-- Runs of whole days with about 100,000 events each, which one fetch can hold. Times are microseconds.
with days as (
    select
        min({{ lakeflow_monitor.micros('event_at') }}) as first_micros,
        max({{ lakeflow_monitor.micros('event_at') }}) as last_micros,
        count(*) as event_count
    from {{ ref('stg_lakeflow__events') }}
    group by {{ lakeflow_monitor.utc_day('event_at') }}
),

numbered_days as (
    select
        *,
        floor(sum(event_count) over (order by first_micros) / 1e5) as page_number
    from days
)

select
    min(first_micros) as first_micros,
    max(last_micros) as last_micros
from numbered_days
group by page_number
