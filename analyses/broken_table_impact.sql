-- What lies downstream of one table: --vars '{lakeflow_table_name: <full name>}'. Without it, of each table that is failed,
-- stalled or overdue, or whose whole pipeline is at a standstill.
{% set chosen = lakeflow_monitor.literal(var('lakeflow_table_name', none)) %}

select
    impact.pipeline_name,
    impact.table_name,
    tables.status,
    pipelines.health,
    impact.steps,
    impact.downstream_table_name,
    impact.downstream_pipeline_name,
    impact.downstream_owner,
    impact.downstream_tier,
    impact.is_assumed
from {{ ref('table_impact') }} as impact
inner join {{ ref('table_progress') }} as tables on impact.pipeline_id = tables.pipeline_id and impact.table_name = tables.table_name
inner join {{ ref('run_health') }} as pipelines on impact.pipeline_id = pipelines.pipeline_id
where
    coalesce(
        lower(impact.table_name) = lower({{ chosen }}),
        tables.status in ('failed', 'stalled', 'overdue')
        or pipelines.health in ('down', 'stuck', 'overdue')
        -- An update can fail before any flow starts.
        or (
            pipelines.health = 'failing'
            and pipelines.pipeline_id not in (
                select failed.pipeline_id from {{ ref('table_progress') }} as failed
                where failed.status = 'failed'
            )
        )
    )
order by impact.table_name, impact.pipeline_id, impact.steps, impact.downstream_table_name, impact.downstream_pipeline_id
