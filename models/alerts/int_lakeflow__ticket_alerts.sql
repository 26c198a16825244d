-- One row per thing that is worth a look in working hours.
{{ config(materialized='ephemeral') }}

with pipelines as (
    select * from {{ ref('int_lakeflow__pipeline_state') }}
    where is_watched
),

spikes as (
    select rates.*
    from {{ ref('error_rates') }} as rates
    inner join pipelines on rates.pipeline_id = pipelines.pipeline_id
    where
        rates.stable_error_count >= rates.spike_threshold
        and {{ lakeflow_monitor.seconds_between('rates.event_hour', 'pipelines.observed_until') }} between 0 and 7200
        -- The errors of an open incident have their alert.
        and pipelines.consecutive_failures = 0
    qualify row_number() over (partition by rates.pipeline_id order by rates.event_hour desc) = 1
),

refreshes as (
    select
        refreshes.*,
        row_number() over (
            partition by refreshes.pipeline_id, refreshes.table_name
            order by refreshes.planned_at desc, refreshes.event_id desc
        ) as age
    from {{ ref('mv_refreshes') }} as refreshes
    inner join pipelines on refreshes.pipeline_id = pipelines.pipeline_id
    inner join {{ ref('int_lakeflow__updates') }} as updates
        on refreshes.pipeline_id = updates.pipeline_id and refreshes.update_id = updates.update_id
    where
        refreshes.technique != 'NO_OP'
        and refreshes.planned_at > {{ lakeflow_monitor.add_seconds('pipelines.observed_until', -7 * 86400) }}
        and updates.is_real and not updates.is_development and updates.is_full_refresh is not true
        -- Classic compute always recomputes.
        and updates.compute_type is distinct from 'Classic'
)

select
    {{ lakeflow_monitor.alert_columns(
        rule="'error_spike'",
        severity="'ticket'",
        since='event_hour',
        reason="cast(stable_error_count as string) || ' errors in an hour, far more than in its past week.'",
        observed='stable_error_count', threshold='spike_threshold', unit='errors',
    ) }}
from spikes

union all

select
    {{ lakeflow_monitor.alert_columns(
        rule="'snapshot_restarted'",
        severity="'ticket'",
        table_name='table_name',
        subject='table_name',
        since='snapshot_started_at',
        reason="'Its snapshot started over, and is on attempt ' || cast(snapshot_attempts as string) || '.'",
        observed='snapshot_attempts', threshold=1, unit='attempts',
    ) }}
from {{ ref('table_progress') }}
where
    snapshot_attempts > 1 and phase = 'snapshot' and status in ('active', 'idle')
    and pipeline_id in (select pipelines.pipeline_id from pipelines)

union all

select
    {{ lakeflow_monitor.alert_columns(
        rule="'full_recompute'",
        severity="'ticket'",
        table_name='table_name',
        subject='table_name',
        since='min(planned_at)',
        reason="'Its last ' || cast(count(*) as string) || ' refreshes recomputed it in full'
            || coalesce(': ' || max(case when age = 1 then reason end), '') || '.'",
        observed='count(*)', threshold=lakeflow_monitor.setting('full_recomputes'), unit='refreshes',
    ) }}
from refreshes
where age <= {{ lakeflow_monitor.setting('full_recomputes') }} and is_full_recompute
group by pipeline_id, table_name
having count(*) >= {{ lakeflow_monitor.setting('full_recomputes') }}
