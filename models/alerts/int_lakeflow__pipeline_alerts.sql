-- At most one row per pipeline: the cause that explains the most.
{{ config(materialized='ephemeral') }}

with pipelines as (
    select * from {{ ref('int_lakeflow__pipeline_state') }}
),

causes as (
    select
        {{ lakeflow_monitor.alert_columns(
            rule="'update_failed'",
            severity=lakeflow_monitor.page_unless('incidents.is_development'),
            pipeline_id='incidents.pipeline_id',
            table_name='incidents.failed_table',
            subject='incidents.incident_id',
            update_id='incidents.first_update_id',
            since='incidents.started_at',
            reason="concat_ws(' ', 'Failed' || coalesce(' ' || cast(nullif(incidents.attempts, 1) as string) || ' times', '')
                || coalesce(' in flow ' || incidents.failed_flow, '') || ':',
                left(coalesce(incidents.error_message, 'the log gives no reason.'), 1000),
                'Cause: ' || left(nullif(incidents.root_cause, incidents.error_message), 1000),
                'Since the last good run, ' || incidents.what_changed || '.')",
            observed='incidents.attempts', threshold=1, unit='failed updates',
        ) }},
        1 as precedence
    from {{ ref('incidents') }} as incidents
    inner join pipelines on incidents.pipeline_id = pipelines.pipeline_id
    where
        incidents.status = 'open'
        and pipelines.coverage in ('read', 'unreadable')
        -- Most failures clear on the first automatic retry, so that one gets time to finish.
        and not (
            incidents.attempts = 1
            and pipelines.is_live
            and pipelines.trigger_cause is not distinct from 'RETRY_ON_FAILURE'
            and {{ lakeflow_monitor.seconds_between('incidents.started_at', 'pipelines.observed_until') }}
            < {{ lakeflow_monitor.setting('retry_minutes') * 60 }}
        )

    union all

    select
        {{ lakeflow_monitor.alert_columns(
            rule="case when is_gateway then 'gateway_down' else 'pipeline_down' end",
            severity=lakeflow_monitor.page_unless('is_development'),
            update_id='update_id',
            since='down_at',
            reason=lakeflow_monitor.down_reason(),
            observed=lakeflow_monitor.seconds_between('coalesce(ended_at, greatest(last_report_at, started_at))', 'observed_until'),
            threshold='case when is_live then silence_limit_seconds else ' ~ lakeflow_monitor.setting('restart_minutes') * 60 ~ ' end',
            unit='seconds', is_silence=true,
        ) }},
        2 as precedence
    from pipelines
    -- A deploy cancels one update, and starts the next a moment later.
    where
        is_down
        and (
            is_live
            or {{ lakeflow_monitor.seconds_between('ended_at', 'observed_until') }}
            >= {{ lakeflow_monitor.setting('restart_minutes') * 60 }}
        )

    union all

    select
        {{ lakeflow_monitor.alert_columns(
            rule="'stuck'",
            severity=lakeflow_monitor.page_unless('is_development'),
            subject='update_id',
            update_id='update_id',
            since='stuck_at',
            reason=lakeflow_monitor.stuck_reason(),
            observed=lakeflow_monitor.seconds_between('started_at', 'observed_until'),
            threshold='run_limit_seconds', unit='seconds', is_silence=true,
        ) }},
        3 as precedence
    from pipelines
    where is_stuck

    union all

    select
        {{ lakeflow_monitor.alert_columns(
            rule="case when expected_interval_seconds is null then 'overdue_inferred' else 'overdue' end",
            severity=lakeflow_monitor.page_unless('expected_interval_seconds is null or is_development'),
            since='coalesce(overdue_at, observed_until)',
            reason=lakeflow_monitor.overdue_reason(),
            observed=lakeflow_monitor.seconds_between('coalesce(last_success_at, first_event_at)', 'observed_until'),
            threshold='success_limit_seconds', unit='seconds', is_silence=true,
        ) }},
        4 as precedence
    from pipelines
    where is_overdue
)

select * from causes
qualify row_number() over (partition by pipeline_id order by severity = 'page' desc, precedence asc) = 1
