select
    pipeline_name,
    owner,
    health,
    health_reason,
    last_success_at,
    next_due_at,
    success_rate,
    observed_until
from run_health
order by health = 'healthy', pipeline_name
