-- One row per pipeline and hour with events.
{{ config(grants=lakeflow_monitor.grants()) }}

with endings as (
    select
        pipeline_id,
        {{ lakeflow_monitor.utc_hour('ended_at') }} as event_hour,
        count(*) as updates_ended,
        count(*) filter (where outcome = 'COMPLETED') as updates_completed,
        count(*) filter (where outcome = 'FAILED') as updates_failed
    from {{ ref('int_lakeflow__updates') }}
    where counts_for_health and ended_at is not null
    group by 1, 2
)

select
    hours.pipeline_id,
    pipelines.pipeline_name,
    hours.event_hour,
    hours.event_count,
    hours.metrics_count,
    hours.error_count,
    hours.stable_error_count,
    hours.warning_count,
    {{ lakeflow_monitor.share('hours.error_count', 'hours.event_count - hours.metrics_count') }} as error_rate,
    coalesce(endings.updates_ended, 0) as updates_ended,
    coalesce(endings.updates_completed, 0) as updates_completed,
    coalesce(endings.updates_failed, 0) as updates_failed,
    {{ lakeflow_monitor.share('endings.updates_failed', 'endings.updates_completed + endings.updates_failed') }} as failure_rate,
    hours.usual_errors,
    hours.spike_threshold,
    hours.real_error_count >= hours.spike_threshold as is_spike,
    pipelines.owner
from {{ ref('int_lakeflow__error_status') }} as hours
inner join {{ ref('int_lakeflow__pipelines') }} as pipelines on hours.pipeline_id = pipelines.pipeline_id
left join endings on hours.pipeline_id = endings.pipeline_id and hours.event_hour = endings.event_hour
