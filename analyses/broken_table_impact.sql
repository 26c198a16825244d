-- What lies downstream of one table: --vars '{lakeflow_table_name: <full name>}', or else of each that is failed, stalled or overdue.
{% set chosen = lakeflow_monitor.literal(var('lakeflow_table_name', none)) %}

select
    impact.pipeline_name,
    impact.table_name,
    tables.status,
    impact.steps,
    impact.downstream_table_name,
    impact.downstream_pipeline_name,
    impact.downstream_owner,
    impact.downstream_tier,
    impact.is_assumed
from {{ ref('table_impact') }} as impact
inner join {{ ref('table_progress') }} as tables on impact.pipeline_id = tables.pipeline_id and impact.table_name = tables.table_name
where coalesce(lower(impact.table_name) = lower({{ chosen }}), tables.status in ('failed', 'stalled', 'overdue'))
order by impact.table_name, impact.pipeline_id, impact.steps, impact.downstream_table_name, impact.downstream_pipeline_id
