select
    pipeline_id,
    coalesce(pipeline_name, pipeline_id) as pipeline,
    health,
    health_reason,
    owner,
    {{ lakeflow_monitor.micros('last_success_at') }} as success_at
from {{ ref('run_health') }}
order by health = 'healthy', pipeline, pipeline_id
