-- One row per set of tables or views, and set of those that read them directly: each source feeds each reader.
-- It is a table because table_impact reads it once for each link of a path. As sets, it stays small however many tables
-- two pipelines have.
{{ config(materialized='table') }}

with tables as (
    select * from {{ ref('int_lakeflow__live_tables') }}
),

known_links as (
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
),

pipeline_tables as (
    select
        pipeline_id,
        {{ lakeflow_monitor.distinct_values('table_key') }} as table_keys
    from tables
    group by pipeline_id
)

select
    {{ lakeflow_monitor.distinct_values("pipeline_id || '|' || dataset_name") }} as source_keys,
    {{ lakeflow_monitor.distinct_values("reader_id || '|' || reader_name") }} as reader_keys,
    case when is_read_by_view then 0 else 1 end as steps,
    is_assumed
from known_links
group by reader_id, reader_name, is_read_by_view, is_assumed
union all
-- depends_on names no tables, so any may feed any. What is known of the two pipelines' tables replaces that guess.
select
    sources.table_keys as source_keys,
    readers.table_keys as reader_keys,
    1 as steps,
    true as is_assumed
from {{ ref('int_lakeflow__dependencies') }} as declared
inner join pipeline_tables as sources on declared.upstream_id = sources.pipeline_id
inner join pipeline_tables as readers on declared.pipeline_id = readers.pipeline_id
left join known_links on declared.upstream_id = known_links.pipeline_id and declared.pipeline_id = known_links.reader_id
where declared.found_by = 'depends_on' and declared.upstream_id != declared.pipeline_id and known_links.reader_id is null
