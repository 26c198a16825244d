select
    coverage.pipeline_name,
    coverage.owner,
    pipelines.health,
    coverage.gap,
    coverage.description,
    coverage.setting,
    coverage.fix
from monitoring_coverage as coverage
inner join run_health as pipelines on coverage.pipeline_id = pipelines.pipeline_id
order by coverage.pipeline_name, coverage.gap
