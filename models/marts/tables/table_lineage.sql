-- One row per flow and input, as the pipeline last defined them. A flow that reads only outside data has a null input.
{{ config(grants=lakeflow_monitor.grants()) }}

with definitions as (
    select
        events.pipeline_id,
        events.update_id,
        events.event_id,
        events.flow_name,
        events.flow_type,
        events.output_dataset,
        events.input_datasets,
        pipelines.default_catalog,
        pipelines.default_schema,
        pipelines.pipeline_name,
        pipelines.owner
    from {{ ref('stg_lakeflow__events') }} as events
    inner join {{ ref('int_lakeflow__updates') }} as updates
        on events.pipeline_id = updates.pipeline_id and events.update_id = updates.update_id
    inner join {{ ref('int_lakeflow__pipelines') }} as pipelines on events.pipeline_id = pipelines.pipeline_id
    where
        events.event_type = 'flow_definition' and events.output_dataset is not null and updates.counts_for_health
        and events.event_at <= {{ lakeflow_monitor.build_clock() }}
    -- An update that fails while it starts defines only some of its flows.
    qualify rank() over (
        partition by events.pipeline_id order by updates.running_at is not null desc, updates.update_number desc
    ) = 1
),

inputs as (
    select
        definitions.pipeline_id,
        definitions.event_id,
        {{ lakeflow_monitor.input_name('dataset.item') }} as input_name
    from definitions
    {{ lakeflow_monitor.explode('definitions.input_datasets', 'dataset') }}
)

select distinct
    definitions.pipeline_id,
    definitions.update_id,
    definitions.flow_name,
    definitions.flow_type,
    {{ lakeflow_monitor.full_name('inputs.input_name', 'definitions.default_catalog', 'definitions.default_schema') }} as input_name,
    {{ lakeflow_monitor.full_name('definitions.output_dataset', 'definitions.default_catalog', 'definitions.default_schema') }}
        as table_name,
    definitions.pipeline_name,
    definitions.owner
from definitions
left join inputs on definitions.pipeline_id = inputs.pipeline_id and definitions.event_id = inputs.event_id
