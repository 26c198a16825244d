-- One row per open incident.
select
    'update_failed' as rule,
    case when incidents.is_attended then 'ticket' else 'page' end as severity,
    -- A retry that starts takes back no alert.
    not causes.is_hiccup or opened.alert_id is not null as may_alert,
    'pipeline' as impairs,
    1 as cause_rank,
    false as is_silence,
    coalesce(causes.category = 'missing input', false) as may_follow_upstream,
    incidents.incident_id as failure_key,
    case when not pipelines.has_completed_since_failure then 'failing' when pipelines.is_watched then 'degraded' end as health,
    case when pipelines.has_completed_since_failure then 13 else 1 end as health_rank,
    case
        when pipelines.has_completed_since_failure then 'Partial refreshes complete, but what failed has not run well since: '
        when incidents.attempts = 1 then 'An update failed: '
        else cast(incidents.attempts as string) || ' updates in a row failed: '
    end || coalesce(incidents.error_text, 'the log gives no reason.') as health_reason,
    case
        when causes.first_step is not null then causes.first_step
        when pipelines.clears_tables and pipelines.run_status = 'FAILED'
            then 'A failed full refresh can leave its tables empty, so fix its first error, and repeat it for the same tables.'
        else 'Open the update and fix its first error, then run it again without a full refresh.'
    end || {{ lakeflow_monitor.retention_warning('known.is_gateway') }} as first_step,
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
        end
    ) as reason,
    incidents.attempts as observed_value,
    1 as threshold,
    'failed updates' as unit
from {{ ref('int_lakeflow__incidents') }} as incidents
inner join {{ ref('int_lakeflow__pipeline_status') }} as pipelines on incidents.pipeline_id = pipelines.pipeline_id
inner join {{ ref('int_lakeflow__pipelines') }} as known on incidents.pipeline_id = known.pipeline_id
left join {{ ref('int_lakeflow__failure_causes') }} as causes on incidents.incident_id = causes.failure_key
left join {{ ref('int_lakeflow__open_alerts') }} as opened
    on opened.rule = 'update_failed' and incidents.pipeline_id = opened.pipeline_id and incidents.started_at = opened.since
where incidents.status = 'open' and known.coverage in ('read', 'unreadable')
