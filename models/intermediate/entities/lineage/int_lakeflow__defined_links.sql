-- One row per table or view of a live pipeline, and table or view whose flow names it as an input.
with pipelines as (
    select * from {{ ref('int_lakeflow__pipelines') }}
    where not is_retired
),

definitions as (
    select
        definitions.pipeline_id,
        definitions.is_view,
        definitions.input_datasets,
        case
            when definitions.is_view
                then {{ lakeflow_monitor.full_name('definitions.flow_key', 'pipelines.default_catalog', 'pipelines.default_schema') }}
            when flows.is_current and not flows.is_helper then flows.table_name
        end as dataset_name
    from {{ ref('int_lakeflow__flow_definitions') }} as definitions
    inner join pipelines on definitions.pipeline_id = pipelines.pipeline_id
    left join {{ ref('int_lakeflow__flows') }} as flows
        on definitions.pipeline_id = flows.pipeline_id and definitions.flow_key = flows.flow_name
    where definitions.counts_for_health
),

datasets as (
    select
        pipeline_id,
        table_name as dataset_name
    from {{ ref('int_lakeflow__live_tables') }}
    union all
    select
        pipeline_id,
        dataset_name
    from definitions
    where is_view
),

logged_inputs as (
    select
        definitions.pipeline_id as reader_id,
        definitions.dataset_name as reader_name,
        definitions.is_view as is_read_by_view,
        lower({{ lakeflow_monitor.input_name('dataset.item') }}) as input_name
    from definitions
    {{ lakeflow_monitor.explode('definitions.input_datasets', 'dataset') }}
    where definitions.dataset_name is not null
),

inputs as (
    select
        inputs.*,
        readers.workspace_id,
        lower({{ lakeflow_monitor.full_name('inputs.input_name', 'readers.default_catalog', 'readers.default_schema') }}) as full_name
    from logged_inputs as inputs
    inner join pipelines as readers on inputs.reader_id = readers.pipeline_id
),

-- The pipeline's own dataset comes first. A gateway only stages a table that its ingestion pipeline writes.
candidates as (
    select
        inputs.*,
        sources.pipeline_id,
        sources.dataset_name,
        case when inputs.full_name = lower(sources.dataset_name) then 1 else 2 end as precedence
    from inputs
    inner join datasets as sources
        on
            inputs.reader_id = sources.pipeline_id
            and {{ lakeflow_monitor.bare_name('inputs.input_name') }} = {{ lakeflow_monitor.bare_name('sources.dataset_name') }}
    where inputs.full_name = lower(sources.dataset_name) or inputs.input_name not like '%.%'
    union all
    select
        inputs.*,
        sources.pipeline_id,
        sources.table_name as dataset_name,
        case when writers.is_gateway then 4 else 3 end as precedence
    from inputs
    inner join {{ ref('int_lakeflow__live_tables') }} as sources on inputs.full_name = lower(sources.table_name)
    inner join pipelines as writers on sources.pipeline_id = writers.pipeline_id
    -- A name without a catalog means something only in its workspace.
    where
        sources.table_name like '%.%.%'
        or (sources.table_name like '%.%' and inputs.workspace_id is not distinct from writers.workspace_id)
)

select
    pipeline_id,
    dataset_name,
    reader_id,
    reader_name,
    is_read_by_view
from candidates
qualify rank() over (partition by reader_id, reader_name, input_name order by precedence) = 1
