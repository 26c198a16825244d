-- Each pipeline's last 10 alerts.
with openings as (
    select *
    from {{ ref('lakeflow_monitor', 'alert_history') }}
    where pipeline_id is not null
    qualify row_number() over (partition by pipeline_id order by opened_at desc, alert_id asc) <= 10
)

select
    alert_id,
    pipeline_id,
    rule,
    -- An alert that paged may have ended as a ticket.
    case when paged_at is null then severity else 'page' end as severity,
    table_name,
    {{ lakeflow_monitor.micros('opened_at') }} as opened_at,
    {{ lakeflow_monitor.micros('closed_at') }} as closed_at,
    replace(closed_because, '_', ' ') as closed_because,
    is_quiet,
    {{ lakeflow_monitor.shortened('reason', 200) }} as reason
from openings
order by pipeline_id asc, openings.opened_at desc, alert_id asc
