-- One row per flow and input, as the pipeline last defined them. A flow that reads only outside data has a null input.
{{ config(grants=lakeflow_monitor.grants()) }}

with inputs as (
    select
        pipeline_id,
        update_id,
        nullif(flow_key, '') as flow_name,
        flow_type,
        output_dataset,
        {{ lakeflow_monitor.each_or_null('input_datasets') }} as input_dataset
    from {{ ref('int_lakeflow__flow_definitions') }}
    where is_from_newest_update and counts_for_health and output_dataset is not null
),

named_inputs as (
    select
        *,
        {{ lakeflow_monitor.input_name('input_dataset') }} as input_name
    from inputs
)

select distinct
    inputs.pipeline_id,
    inputs.update_id,
    inputs.flow_name,
    inputs.flow_type,
    {{ lakeflow_monitor.full_name('inputs.input_name', 'pipelines.default_catalog', 'pipelines.default_schema') }} as input_name,
    {{ lakeflow_monitor.full_name('inputs.output_dataset', 'pipelines.default_catalog', 'pipelines.default_schema') }} as table_name,
    pipelines.pipeline_name,
    pipelines.owner
from named_inputs as inputs
inner join {{ ref('int_lakeflow__pipelines') }} as pipelines on inputs.pipeline_id = pipelines.pipeline_id
