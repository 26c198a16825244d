-- One row per open incident.
select
    'update_failed' as rule,
    case when incidents.is_development then 'ticket' else 'page' end as severity,
    incidents.pipeline_id,
    incidents.failed_table as table_name,
    incidents.incident_id as subject,
    incidents.first_update_id as update_id,
    incidents.started_at as since,
    concat_ws(
        ' ',
        'Failed' || coalesce(' ' || cast(nullif(incidents.attempts, 1) as string) || ' times', '')
        || coalesce(' in flow ' || incidents.failed_flow, '') || ':',
        left(coalesce(incidents.error_message, 'the log gives no reason.'), 1000),
        'Cause: ' || left(nullif(incidents.root_cause, incidents.error_message), 1000),
        'Since the last good run, ' || incidents.what_changed || '.'
    ) as reason,
    incidents.attempts as observed_value,
    1 as threshold,
    'failed updates' as unit,
    false as is_silence
from {{ ref('int_lakeflow__incidents') }} as incidents
inner join {{ ref('int_lakeflow__pipeline_status') }} as pipelines on incidents.pipeline_id = pipelines.pipeline_id
where
    incidents.status = 'open'
    and pipelines.coverage in ('read', 'unreadable')
    -- Most failures clear on the first automatic retry, so that one gets time to finish.
    and not (
        incidents.attempts = 1
        and pipelines.is_live
        and pipelines.trigger_cause is not distinct from 'RETRY_ON_FAILURE'
        and {{ lakeflow_monitor.seconds_between('incidents.started_at', 'pipelines.observed_until') }}
        < {{ lakeflow_monitor.threshold('retry_minutes') }} * 60
    )
