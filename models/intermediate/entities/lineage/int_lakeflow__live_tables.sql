-- One row per table that a pipeline still defines, where the pipeline is not retired.
select
    -- A gateway's table has the name of its target, so the name alone is no key.
    tables.pipeline_id || '|' || tables.table_name as table_key,
    tables.pipeline_id,
    tables.table_name,
    pipelines.pipeline_name,
    pipelines.owner,
    pipelines.tier
from {{ ref('int_lakeflow__tables') }} as tables
inner join {{ ref('int_lakeflow__pipelines') }} as pipelines on tables.pipeline_id = pipelines.pipeline_id
where tables.is_current and tables.is_table and not pipelines.is_retired
