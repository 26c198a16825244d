select
    impact.pipeline_name,
    impact.owner,
    impact.table_name,
    tables.status,
    impact.downstream_table_name,
    impact.downstream_pipeline_name,
    impact.downstream_owner,
    impact.steps,
    impact.is_assumed
from table_impact as impact
inner join table_progress as tables on impact.pipeline_id = tables.pipeline_id and impact.table_name = tables.table_name
order by tables.status in ('failed', 'stalled', 'overdue') desc, impact.table_name asc, impact.steps asc
