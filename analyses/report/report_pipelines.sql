-- One row per pipeline, the worst first.
select
    pipeline_id,
    {{ lakeflow_monitor.shortened('coalesce(pipeline_name, pipeline_id)', 200) }} as pipeline,
    health,
    {{ lakeflow_monitor.shortened('health_reason', 300) }} as health_reason,
    coalesce(owner, '(none)') as owner,
    coalesce(tier, '(none)') as tier,
    is_gateway,
    is_retired,
    case when is_gateway then 'gateway' when is_continuous then 'continuous' else 'triggered' end as kind,
    schedule,
    expected_interval_seconds,
    median_duration_seconds,
    {{ lakeflow_monitor.micros('last_success_at') }} as success_at,
    {{ lakeflow_monitor.micros('next_due_at') }} as due_at,
    {{ lakeflow_monitor.micros('observed_until') }} as now_at
from {{ ref('lakeflow_monitor', 'run_health') }}
order by
    case
        when health in ('failing', 'down') then 1
        when health in ('stuck', 'overdue') then 2
        when health = 'degraded' then 3
        when health != 'healthy' then 4
    end asc nulls last,
    pipeline asc,
    pipeline_id asc
