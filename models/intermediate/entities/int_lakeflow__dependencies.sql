-- One row per pipeline and pipeline that it reads from, by its settings, its gateway or the lineage table.
{{ config(materialized='table') }}

with pipelines as (
    select * from {{ ref('int_lakeflow__pipelines') }}
),

named_inputs as (
    select
        pipelines.pipeline_id,
        pipelines.workspace_id,
        trim(declared.item) as input_name,
        true as is_declared
    from pipelines
    {{ lakeflow_monitor.explode("split(replace(pipelines.depends_on, ';', ','), ',')", 'declared') }}
    where trim(declared.item) != ''
    union all
    select
        pipeline_id,
        workspace_id,
        paired_gateway as input_name,
        false as is_declared
    from pipelines
    where paired_gateway is not null
    union all
    select distinct
        pipeline_id,
        workspace_id,
        {{ lakeflow_monitor.json_text('fields', 'upstream_id') }} as input_name,
        false as is_declared
    from {{ ref('stg_lakeflow__inventory') }}
    where part = 'lineage' and pipeline_id is not null
)

-- A name that matches nothing keeps its row, for settings_problems.
select
    inputs.pipeline_id,
    upstream.pipeline_id as upstream_id,
    inputs.input_name,
    inputs.is_declared
from named_inputs as inputs
left join pipelines as upstream
    on lower(inputs.input_name) in (lower(upstream.pipeline_id), lower(upstream.pipeline_name)) and not upstream.is_retired
-- Of namesakes, the one in its own workspace is meant.
qualify rank() over (
    partition by inputs.pipeline_id, inputs.input_name order by coalesce(inputs.workspace_id = upstream.workspace_id, false) desc
) = 1
