-- One row per link from a pipeline to one that it reads: by its settings, its gateway or the lineage table.
{{ config(materialized='table') }}

with pipelines as (
    select * from {{ ref('int_lakeflow__pipelines') }}
),

named_inputs as (
    select
        pipelines.pipeline_id,
        pipelines.workspace_id,
        'depends_on' as found_by,
        trim(declared.item) as input_name,
        cast(null as string) as read_table,
        cast(null as string) as written_table
    from pipelines
    {{ lakeflow_monitor.explode("split(replace(pipelines.depends_on, ';', ','), ',')", 'declared') }}
    where trim(declared.item) != ''
    union all
    select
        pairs.pipeline_id,
        pipelines.workspace_id,
        'gateway' as found_by,
        pairs.gateway_id as input_name,
        cast(null as string) as read_table,
        cast(null as string) as written_table
    from {{ ref('int_lakeflow__gateway_pairs') }} as pairs
    inner join pipelines on pairs.pipeline_id = pipelines.pipeline_id
    union all
    select
        pipeline_id,
        workspace_id,
        'lineage' as found_by,
        {{ lakeflow_monitor.json_text('fields', 'upstream_id') }} as input_name,
        {{ lakeflow_monitor.json_text('fields', 'read_table') }} as read_table,
        {{ lakeflow_monitor.json_text('fields', 'written_table') }} as written_table
    from {{ ref('stg_lakeflow__inventory') }}
    where part = 'lineage' and pipeline_id is not null
),

-- A row for the id and one for the name, since a join on "either" compares every input with every pipeline.
live_names as (
    select
        pipeline_id,
        workspace_id,
        lower(pipeline_id) as name
    from pipelines
    where not is_retired
    union distinct
    select
        pipeline_id,
        workspace_id,
        lower(pipeline_name) as name
    from pipelines
    where not is_retired
)

-- A name that matches nothing keeps its row, for settings_problems.
select
    inputs.pipeline_id,
    upstream.pipeline_id as upstream_id,
    inputs.found_by,
    inputs.input_name,
    inputs.read_table,
    inputs.written_table
from named_inputs as inputs
left join live_names as upstream on lower(inputs.input_name) = upstream.name
-- Of namesakes, the one in its own workspace is meant.
qualify rank() over (
    partition by inputs.pipeline_id, inputs.found_by, inputs.input_name
    order by coalesce(inputs.workspace_id = upstream.workspace_id, false) desc
) = 1
