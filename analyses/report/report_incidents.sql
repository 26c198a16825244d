-- Each pipeline's last 5 incidents, the open ones first.
with latest_incidents as (
    select *
    from {{ ref('lakeflow_monitor', 'incidents') }}
    qualify row_number() over (partition by pipeline_id order by status asc, started_at desc, incident_id asc) <= 5
),

pipelines_in_outages as (
    select distinct effects.pipeline_id
    from {{ ref('lakeflow_monitor', 'alerts') }} as effects
    inner join {{ ref('lakeflow_monitor', 'alerts') }} as causes on effects.caused_by = causes.alert_id
    where causes.rule = 'outage' and effects.rule in ('update_failed', 'flapping')
)

select
    incidents.pipeline_id,
    incidents.status,
    {{ lakeflow_monitor.micros('incidents.started_at') }} as started_at,
    {{ lakeflow_monitor.micros('incidents.resolved_at') }} as resolved_at,
    incidents.attempts,
    {{ lakeflow_monitor.shortened('incidents.failed_flow', 200) }} as failed_flow,
    {{ lakeflow_monitor.shortened('incidents.skipped_flows', 200) }} as skipped_flows,
    {{ lakeflow_monitor.shortened('coalesce(incidents.root_cause, incidents.error_message)', 300) }} as cause,
    {{ lakeflow_monitor.shortened('incidents.what_changed', "case when incidents.status = 'open' then 1300 else 300 end") }}
        as what_changed,
    incidents.status = 'open' and pipelines_in_outages.pipeline_id is not null as is_in_outage,
    incidents.status = 'open' or incidents.resolved_at > {{ lakeflow_monitor.report_clock(days_back=2) }} as is_recent
from latest_incidents as incidents
left join pipelines_in_outages on incidents.pipeline_id = pipelines_in_outages.pipeline_id
order by incidents.status asc, incidents.started_at desc, incidents.incident_id asc
