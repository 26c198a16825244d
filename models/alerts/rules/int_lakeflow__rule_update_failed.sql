-- One row per open incident.
select
    'update_failed' as rule,
    case when incidents.is_attended then 'ticket' else 'page' end as severity,
    -- Most failures clear on the first automatic retry, so that one gets time to finish. Its start takes back no alert.
    incidents.attempts > 1
    or opened.alert_id is not null
    or not pipelines.is_retrying
    or {{ lakeflow_monitor.seconds_between('incidents.started_at', 'pipelines.observed_until') }}
    >= {{ lakeflow_monitor.threshold('retry_minutes') }} * 60 as may_alert,
    'pipeline' as impairs,
    1 as cause_rank,
    false as is_silence,
    coalesce(causes.category = 'missing input', false) as may_follow_upstream,
    case when not pipelines.has_completed_since_failure then 'failing' when pipelines.is_watched then 'degraded' end as health,
    case when pipelines.has_completed_since_failure then 13 else 1 end as health_rank,
    case
        when pipelines.has_completed_since_failure then 'Partial refreshes complete, but what failed has not run well since: '
        when incidents.attempts = 1 then 'An update failed: '
        else cast(incidents.attempts as string) || ' updates in a row failed: '
    end || coalesce(incidents.error_text, 'the log gives no reason.') as health_reason,
    causes.first_step,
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
    'failed updates' as unit
from {{ ref('int_lakeflow__incidents') }} as incidents
inner join {{ ref('int_lakeflow__pipeline_status') }} as pipelines on incidents.pipeline_id = pipelines.pipeline_id
inner join {{ ref('int_lakeflow__pipelines') }} as known on incidents.pipeline_id = known.pipeline_id
left join {{ ref('int_lakeflow__incident_causes') }} as causes on incidents.incident_id = causes.incident_id
left join {{ ref('int_lakeflow__open_alerts') }} as opened
    on opened.rule = 'update_failed' and incidents.pipeline_id = opened.pipeline_id and incidents.started_at = opened.since
where incidents.status = 'open' and known.coverage in ('read', 'unreadable')
