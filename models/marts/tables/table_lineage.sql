-- One row per flow and input, as the pipeline last defined them. A flow that reads only outside data has a null input.
{{ config(grants=lakeflow_monitor.grants()) }}

with inputs as (
    select
        definitions.pipeline_id,
        definitions.update_id,
        nullif(definitions.flow_key, '') as flow_name,
        definitions.flow_type,
        coalesce(connect_flows.table_name, definitions.output_dataset) as output_dataset,
        {{ lakeflow_monitor.each_or_null('definitions.input_datasets') }} as input_dataset
    from {{ ref('int_lakeflow__flow_definitions') }} as definitions
    left join {{ ref('int_lakeflow__connect_flows') }} as connect_flows
        on definitions.pipeline_id = connect_flows.pipeline_id and definitions.flow_key = connect_flows.flow_key
    where
        definitions.is_from_newest_update and definitions.counts_for_health and definitions.output_dataset is not null
        and connect_flows.is_helper is not true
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
