-- One row per table or view of a live pipeline, and table or view that is known to read it directly.
-- It is a table because table_impact reads it once for each link of a path.
{{ config(materialized='table') }}

with tables as (
    select * from {{ ref('int_lakeflow__live_tables') }}
),

links as (
    select
        pipeline_id,
        dataset_name,
        reader_id,
        reader_name,
        is_read_by_view,
        false as is_assumed
    from {{ ref('int_lakeflow__defined_links') }}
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
    from {{ ref('int_lakeflow__dependencies') }} as accesses
    inner join tables as sources on accesses.upstream_id = sources.pipeline_id and accesses.read_table = lower(sources.table_name)
    inner join tables as readers
        on accesses.pipeline_id = readers.pipeline_id and coalesce(accesses.written_table = lower(readers.table_name), true)
    where accesses.found_by = 'lineage'
    qualify
        accesses.written_table is not null
        or count(accesses.written_table) over (partition by accesses.pipeline_id, accesses.read_table) = 0
)

select
    pipeline_id,
    reader_id,
    pipeline_id || '|' || dataset_name as source_key,
    reader_id || '|' || reader_name as reader_key,
    case when is_read_by_view then 0 else 1 end as steps,
    is_assumed
from links
