-- No pipeline for which one of our rules finds a page is healthy. A page that waits for evidence to close may outlast its
-- fault, and the user's own rules may read health, so theirs cannot change it.
with pages as (
    select * from {{ ref('lakeflow_monitor', 'alerts') }}
    where
        severity = 'page'
        and alert_id in (select found.alert_id from {{ lakeflow_monitor.upstream('int_lakeflow__alert_conditions') }} as found)
)

select
    pages.pipeline_id,
    pages.rule,
    'a pipeline with an open page is not healthy' as failed_check
from pages
left join {{ lakeflow_monitor.upstream('int_lakeflow__faults') }} as faults
    on pages.pipeline_id = faults.pipeline_id and (faults.health is not null or faults.impairs = 'monitor')
where pages.pipeline_id is not null and faults.pipeline_id is null
