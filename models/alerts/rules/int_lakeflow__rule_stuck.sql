-- One row per update that has run, or been starting, far longer than it should.
with updates as (
    select
        pipelines.*,
        record.like_median_seconds,
        {{ lakeflow_monitor.seconds_between('pipelines.started_at', 'pipelines.observed_until') }} as run_seconds
    from {{ ref('int_lakeflow__pipeline_status') }} as pipelines
    left join {{ ref('int_lakeflow__track_records') }} as record on pipelines.pipeline_id = record.pipeline_id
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
    false as may_follow_upstream,
    'stuck' as health,
    3 as health_rank,
    reason as health_reason,
    cast(null as string) as first_step,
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
