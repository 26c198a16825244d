-- One row per open incident.
select
    'update_failed' as rule,
    case when incidents.is_attended then 'ticket' else 'page' end as severity,
    incidents.pipeline_id,
    incidents.failed_table as table_name,
    incidents.incident_id as subject,
    incidents.cause_update_id as update_id,
    incidents.started_at as since,
    concat_ws(
        ' ',
        'Failed' || coalesce(' ' || cast(nullif(incidents.attempts, 1) as string) || ' times', '')
        || coalesce(' in flow ' || incidents.failed_flow, '') || ':',
        coalesce({{ lakeflow_monitor.with_full_stop('incidents.error_text') }}, 'the log gives no reason.'),
        'It first failed with: ' || {{ lakeflow_monitor.with_full_stop('incidents.earlier_cause') }},
        case
            when pipelines.is_live and incidents.attempts > 1
                then 'It has restarted, and must stay up for ' || {{ lakeflow_monitor.duration_text('incidents.recovery_seconds') }} || '.'
        end,
        'Since the last good run, ' || incidents.what_changed || '.'
    ) as reason,
    incidents.attempts as observed_value,
    1 as threshold,
    'failed updates' as unit,
    false as is_silence
from {{ ref('int_lakeflow__incidents') }} as incidents
inner join {{ ref('int_lakeflow__pipeline_status') }} as pipelines on incidents.pipeline_id = pipelines.pipeline_id
left join {{ ref('int_lakeflow__open_alerts') }} as told
    on told.rule = 'update_failed' and incidents.pipeline_id = told.pipeline_id and incidents.started_at = told.since
where
    incidents.status = 'open'
    and pipelines.coverage in ('read', 'unreadable')
    -- Most failures clear on the first automatic retry, so that one gets time to finish. Its start takes back no alert.
    and not (
        incidents.attempts = 1
        and told.alert_id is null
        and pipelines.is_retrying
        and {{ lakeflow_monitor.seconds_between('incidents.started_at', 'pipelines.observed_until') }}
        < {{ lakeflow_monitor.threshold('retry_minutes') }} * 60
    )
