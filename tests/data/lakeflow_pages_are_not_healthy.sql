-- No pipeline with an open page is healthy.
with pages as (
    select * from {{ ref('lakeflow_monitor', 'alerts') }}
    where severity = 'page'
)

select
    pages.pipeline_id,
    pages.rule,
    'a pipeline with an open page is not healthy' as failed_check
from pages
inner join {{ lakeflow_monitor.upstream('int_lakeflow__pipeline_health') }} as pipelines
    on pages.pipeline_id = pipelines.pipeline_id
where pipelines.health = 'healthy'
