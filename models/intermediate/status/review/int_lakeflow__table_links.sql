-- One row per table or view of a live pipeline, and table or view that reads it directly.
with pipelines as (
    select * from {{ ref('int_lakeflow__pipelines') }}
    where not is_retired
),

tables as (
    select
        tables.pipeline_id,
        tables.table_name
    from {{ ref('int_lakeflow__tables') }} as tables
    inner join pipelines on tables.pipeline_id = pipelines.pipeline_id
    where tables.is_current
),

-- A partial refresh may define only some flows, so each flow's own newest definition applies.
definitions as (
    select
        facts.pipeline_id,
        facts.is_view,
        facts.input_datasets,
        case
            when facts.is_view
                then {{ lakeflow_monitor.full_name('facts.flow_key', 'pipelines.default_catalog', 'pipelines.default_schema') }}
            when flows.is_current then flows.table_name
        end as dataset_name
    from {{ ref('int_lakeflow__flow_facts') }} as facts
    inner join pipelines on facts.pipeline_id = pipelines.pipeline_id
    inner join {{ ref('int_lakeflow__updates') }} as updates
        on facts.pipeline_id = updates.pipeline_id and facts.update_key = updates.update_id
    left join {{ ref('int_lakeflow__flows') }} as flows on facts.pipeline_id = flows.pipeline_id and facts.flow_key = flows.flow_name
    where facts.defined_at is not null and updates.counts_for_health and not facts.is_after_clock
    qualify rank() over (partition by facts.pipeline_id, facts.flow_key order by updates.update_number desc) = 1
),

datasets as (
    select
        pipeline_id,
        table_name as dataset_name,
        false as is_view
    from tables
    union all
    select
        pipeline_id,
        dataset_name,
        is_view
    from definitions
    where is_view
),

inputs as (
    select
        definitions.pipeline_id,
        definitions.dataset_name,
        definitions.is_view,
        lower({{ lakeflow_monitor.input_name('dataset.item') }}) as input_name
    from definitions
    {{ lakeflow_monitor.explode('definitions.input_datasets', 'dataset') }}
    where definitions.dataset_name is not null
),

candidates as (
    select
        sources.pipeline_id,
        sources.dataset_name,
        inputs.pipeline_id as reader_id,
        inputs.dataset_name as reader_name,
        inputs.is_view as is_read_by_view,
        inputs.input_name,
        lower(sources.dataset_name)
        = lower({{ lakeflow_monitor.full_name('inputs.input_name', 'readers.default_catalog', 'readers.default_schema') }}) as is_same_name,
        inputs.pipeline_id = sources.pipeline_id as is_same_pipeline,
        -- A name without a catalog means something only in its workspace.
        not sources.is_view and (
            sources.dataset_name like '%.%.%'
            or (sources.dataset_name like '%.%' and readers.workspace_id is not distinct from writers.workspace_id)
        ) as is_published,
        writers.is_gateway
    from inputs
    inner join datasets as sources
        on {{ lakeflow_monitor.bare_name('inputs.input_name') }} = {{ lakeflow_monitor.bare_name('sources.dataset_name') }}
    inner join pipelines as readers on inputs.pipeline_id = readers.pipeline_id
    inner join pipelines as writers on sources.pipeline_id = writers.pipeline_id
),

-- The pipeline's own dataset comes first. A gateway only stages a table that its ingestion pipeline writes.
defined_links as (
    select * from candidates
    where case when is_same_pipeline then is_same_name or input_name not like '%.%' else is_same_name and is_published end
    qualify rank() over (
        partition by reader_id, reader_name, input_name order by is_same_pipeline desc, is_same_name desc, is_gateway asc
    ) = 1
),

accesses as (
    select
        pipeline_id as reader_id,
        {{ lakeflow_monitor.json_text('fields', 'upstream_id') }} as pipeline_id,
        {{ lakeflow_monitor.json_text('fields', 'read_table') }} as read_table,
        {{ lakeflow_monitor.json_text('fields', 'written_table') }} as written_table
    from {{ ref('stg_lakeflow__inventory') }}
    where part = 'lineage'
),

links as (
    select
        pipeline_id,
        dataset_name,
        reader_id,
        reader_name,
        is_read_by_view,
        false as is_assumed
    from defined_links
    union all
    select
        deliveries.gateway_id as pipeline_id,
        deliveries.gateway_table_name as dataset_name,
        deliveries.pipeline_id as reader_id,
        deliveries.table_name as reader_name,
        false as is_read_by_view,
        false as is_assumed
    from {{ ref('int_lakeflow__delivery_status') }} as deliveries
    inner join tables on deliveries.pipeline_id = tables.pipeline_id and deliveries.table_name = tables.table_name
    union all
    -- A read that names no target may feed any table of the reader.
    select
        sources.pipeline_id,
        sources.table_name as dataset_name,
        readers.pipeline_id as reader_id,
        readers.table_name as reader_name,
        false as is_read_by_view,
        accesses.written_table is null as is_assumed
    from accesses
    inner join tables as sources on accesses.pipeline_id = sources.pipeline_id and accesses.read_table = lower(sources.table_name)
    inner join tables as readers
        on accesses.reader_id = readers.pipeline_id and coalesce(accesses.written_table = lower(readers.table_name), true)
    qualify
        accesses.written_table is not null
        or count(accesses.written_table) over (partition by accesses.reader_id, accesses.read_table) = 0
),

-- depends_on names no tables, so any may feed any.
links_with_declared as (
    select
        *,
        false as is_declared
    from links
    union all
    select
        sources.pipeline_id,
        sources.table_name as dataset_name,
        readers.pipeline_id as reader_id,
        readers.table_name as reader_name,
        false as is_read_by_view,
        true as is_assumed,
        true as is_declared
    from {{ ref('int_lakeflow__dependencies') }} as dependencies
    inner join tables as sources on dependencies.upstream_id = sources.pipeline_id
    inner join tables as readers on dependencies.pipeline_id = readers.pipeline_id
    where dependencies.is_declared and dependencies.upstream_id != dependencies.pipeline_id
)

select
    pipeline_id || '|' || dataset_name as source_key,
    reader_id || '|' || reader_name as reader_key,
    case when is_read_by_view then 0 else 1 end as steps,
    is_assumed
from links_with_declared
-- What is known of the tables of two pipelines replaces that guess.
qualify not is_declared or bool_and(is_declared) over (partition by pipeline_id, reader_id)
