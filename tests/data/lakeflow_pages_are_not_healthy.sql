-- No pipeline with an open page is healthy. The user's own rules may read health, so their pages cannot change it.
with pages as (
    select * from {{ ref('lakeflow_monitor', 'alerts') }}
    where
        severity = 'page'
        and alert_id not in (select extra.alert_id from {{ lakeflow_monitor.upstream('int_lakeflow__extra_alerts') }} as extra)
)

select
    pages.pipeline_id,
    pages.rule,
    'a pipeline with an open page is not healthy' as failed_check
from pages
inner join {{ lakeflow_monitor.upstream('int_lakeflow__pipeline_health') }} as pipelines
    on pages.pipeline_id = pipelines.pipeline_id
where pipelines.health = 'healthy'
