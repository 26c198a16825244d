-- Every failed update is in one hour of error_rates.
with failed_updates as (
    select
        pipeline_id,
        count(*) as failure_count
    from {{ lakeflow_monitor.upstream('int_lakeflow__updates') }}
    where counts_for_health and outcome = 'FAILED'
    group by pipeline_id
),

rate_totals as (
    select
        pipeline_id,
        sum(updates_failed) as failure_count
    from {{ ref('lakeflow_monitor', 'error_rates') }}
    where updates_failed > 0
    group by pipeline_id
)

select
    coalesce(failed_updates.pipeline_id, rate_totals.pipeline_id) as pipeline_id,
    'each failed update is in one hour' as failed_check
from failed_updates
full join rate_totals on failed_updates.pipeline_id = rate_totals.pipeline_id
where failed_updates.failure_count is distinct from rate_totals.failure_count
