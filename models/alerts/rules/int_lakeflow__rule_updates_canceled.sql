-- One row per triggered pipeline whose updates keep being canceled, and not by a person.
with pipelines as (
    select
        pipelines.pipeline_id,
        pipelines.update_id,
        record.first_canceled_at,
        record.cancellations,
        cast(record.cancellations as string) || ' updates were canceled since its last success'
        || coalesce(' (' || record.last_cancellation_cause || ')', '') || '.' as reason
    from {{ ref('int_lakeflow__pipeline_status') }} as pipelines
    inner join {{ ref('int_lakeflow__track_records') }} as record on pipelines.pipeline_id = record.pipeline_id
    where pipelines.is_watched and record.cancellations >= {{ lakeflow_monitor.threshold('canceled_updates') }}
)

select
    'updates_canceled' as rule,
    'ticket' as severity,
    true as may_alert,
    'pipeline' as impairs,
    5 as cause_rank,
    false as is_silence,
    false as may_follow_upstream,
    cast(null as string) as failure_key,
    'degraded' as health,
    5 as health_rank,
    reason as health_reason,
    'Compare the timeout of its job with how long its updates need, and raise it if they were still at work.' as first_step,
    pipeline_id,
    cast(null as string) as table_name,
    '' as subject,
    update_id,
    first_canceled_at as since,
    reason,
    cancellations as observed_value,
    {{ lakeflow_monitor.threshold('canceled_updates') }} as threshold,
    'canceled updates' as unit
from pipelines
