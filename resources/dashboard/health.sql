with gaps as (
    select
        pipeline_id,
        array_join(array_sort(collect_set(gap)), ', ') as coverage_gaps
    from monitoring_coverage
    group by pipeline_id
)

select
    pipelines.pipeline_name,
    pipelines.owner,
    pipelines.health,
    pipelines.health_reason,
    gaps.coverage_gaps,
    pipelines.last_success_at,
    pipelines.next_due_at,
    pipelines.success_rate,
    pipelines.observed_until
from run_health as pipelines
left join gaps on pipelines.pipeline_id = gaps.pipeline_id
order by pipelines.health = 'healthy', pipelines.pipeline_name
