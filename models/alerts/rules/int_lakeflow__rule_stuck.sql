-- One row per update that has run, or been starting, far longer than it should.
with ingestion as (
    select distinct pipeline_id from {{ ref('int_lakeflow__gateway_pairs') }}
),

updates as (
    select
        pipelines.*,
        record.like_median_seconds,
        ingestion.pipeline_id is not null as has_gateway,
        {{ lakeflow_monitor.seconds_between('pipelines.started_at', 'pipelines.observed_until') }} as run_seconds
    from {{ ref('int_lakeflow__pipeline_status') }} as pipelines
    left join {{ ref('int_lakeflow__track_records') }} as record on pipelines.pipeline_id = record.pipeline_id
    left join ingestion on pipelines.pipeline_id = ingestion.pipeline_id
    where pipelines.is_stuck
),

updates_with_reasons as (
    select
        *,
        'The update is still ' || coalesce(run_status, 'open') || ' after ' || {{ lakeflow_monitor.duration_text('run_seconds') }}
        || coalesce('; it usually takes ' || {{ lakeflow_monitor.duration_text('like_median_seconds') }}, '') || '.' as reason
    from updates
)

select
    'stuck' as rule,
    fault_severity as severity,
    true as may_alert,
    'pipeline' as impairs,
    3 as cause_rank,
    true as is_silence,
    -- An ingestion run waits for its gateway's snapshots. No other run waits for its inputs.
    has_gateway as may_follow_upstream,
    cast(null as string) as failure_key,
    'stuck' as health,
    3 as health_rank,
    reason as health_reason,
    case
        when clears_tables
            then 'Stopping a full refresh can leave its tables empty until it is run again, so first see in flow_runs what it waits for.'
        when run_status in ('QUEUED', 'CREATED', 'WAITING_FOR_RESOURCES')
            then 'It has no compute yet, so look for a quota or capacity error, and then stop the update and start another.'
        when has_gateway
            then 'See in table_progress whether it waits for a snapshot of its gateway. If not, stop the update and start another.'
        when is_starting then 'No flow has begun, so read its last events and its driver log. Then stop the update and start another.'
        else 'See in flow_runs which flow has not ended, and check its source. Then stop the update and start another.'
    end || {{ lakeflow_monitor.retention_warning('is_gateway') }} as first_step,
    pipeline_id,
    cast(null as string) as table_name,
    update_id as subject,
    update_id,
    stuck_at as since,
    reason,
    run_seconds as observed_value,
    run_limit_seconds as threshold,
    'seconds' as unit
from updates_with_reasons
