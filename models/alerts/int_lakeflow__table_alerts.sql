-- One row per stalled or failed table on a live gateway, or one per gateway that has many.
{{ config(materialized='ephemeral') }}

with broken as (
    select
        tables.pipeline_id,
        tables.table_name,
        tables.status,
        tables.status_reason,
        gateways.update_id,
        gateways.is_development,
        gateways.silence_limit_seconds,
        {{ lakeflow_monitor.seconds_between('tables.last_report_at', 'tables.observed_until') }} as silent_seconds,
        coalesce(
            tables.failed_at,
            greatest({{ lakeflow_monitor.add_seconds('tables.last_report_at', 'gateways.silence_limit_seconds') }}, gateways.grace_until)
        ) as broken_at,
        count(*) over (partition by tables.pipeline_id) > {{ lakeflow_monitor.setting('table_pages') }} as is_one_of_many
    from {{ ref('table_progress') }} as tables
    inner join {{ ref('int_lakeflow__pipeline_state') }} as gateways on tables.pipeline_id = gateways.pipeline_id
    where
        gateways.is_gateway and gateways.is_watched and gateways.is_live
        and not gateways.is_down and not gateways.is_stuck and gateways.consecutive_failures = 0
        and (
            -- Tables fall silent one by one as a gateway dies. Only a gateway that has reported since clears itself.
            (
                tables.status = 'stalled'
                and {{ lakeflow_monitor.seconds_between('tables.last_report_at', 'gateways.last_report_at') }}
                > gateways.silence_limit_seconds - gateways.heartbeat_seconds
            )
            -- A restart may yet mend a failure from the update before.
            or (
                tables.status = 'failed'
                and (tables.failed_at >= gateways.started_at or gateways.observed_until > gateways.grace_until)
            )
        )
)

select
    {{ lakeflow_monitor.alert_columns(
        rule="'table_' || status",
        severity=lakeflow_monitor.page_unless('is_development'),
        table_name='table_name',
        subject='table_name',
        update_id='update_id',
        since='broken_at',
        reason='left(status_reason, 1000)',
        observed='silent_seconds',
        threshold="case when status = 'stalled' then silence_limit_seconds end",
        unit='seconds', is_silence="status = 'stalled'",
    ) }}
from broken
where not is_one_of_many

union all

select
    {{ lakeflow_monitor.alert_columns(
        rule="'tables_broken'",
        severity=lakeflow_monitor.page_unless('is_development'),
        update_id='update_id',
        since='min(broken_at)',
        reason="cast(count(*) as string) || ' tables are stalled or failed, among them ' || min(table_name) || '.'",
        observed='count(*)', threshold=lakeflow_monitor.setting('table_pages'), unit='tables', is_silence="bool_and(status = 'stalled')",
    ) }}
from broken
where is_one_of_many
group by pipeline_id, update_id, is_development
