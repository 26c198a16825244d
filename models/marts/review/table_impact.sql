-- One row per table and table downstream of it, across pipelines, through up to 16 links.
{{ config(grants=lakeflow_monitor.grants()) }}

with tables as (
    select * from {{ ref('int_lakeflow__live_tables') }}
),

links as (
    select
        source_key,
        reader_key,
        steps,
        is_assumed
    from {{ ref('int_lakeflow__table_links') }}
    union all
    -- depends_on names no tables, so any may feed any. What is known of the two pipelines' tables replaces that guess.
    select
        sources.table_key as source_key,
        readers.table_key as reader_key,
        1 as steps,
        true as is_assumed
    from {{ ref('int_lakeflow__dependencies') }} as declared
    inner join tables as sources on declared.upstream_id = sources.pipeline_id
    inner join tables as readers on declared.pipeline_id = readers.pipeline_id
    left join {{ ref('int_lakeflow__table_links') }} as known
        on declared.upstream_id = known.pipeline_id and declared.pipeline_id = known.reader_id
    where declared.found_by = 'depends_on' and declared.upstream_id != declared.pipeline_id and known.reader_id is null
),

within_1 as (
    select
        source_key,
        reader_key,
        steps,
        is_assumed,
        true as is_new
    from links
),

-- Each round keeps every path, and goes one link on from those that the last round found, shortened or made certain.
-- It names the last round only once, since Spark would plan it again for each mention.
{% for length in range(2, 17) %}
    paths_{{ length }} as (
        select
            paths.source_key,
            coalesce(links.reader_key, paths.reader_key) as reader_key,
            paths.steps + coalesce(links.steps, 0) as steps,
            paths.is_assumed or coalesce(links.is_assumed, false) as is_assumed,
            links.reader_key is null as is_kept
        from within_{{ length - 1 }} as paths
        cross join (values (false), (true)) as moves (goes_on)
        left join links on case when moves.goes_on then paths.reader_key end = links.source_key
        where paths.is_new or not moves.goes_on
    ),

    within_{{ length }} as (
        select
            source_key,
            reader_key,
            min(steps) as steps,
            bool_and(is_assumed) as is_assumed,
            min(steps) is distinct from min(case when is_kept then steps end)
            or bool_and(is_assumed) != bool_and(is_assumed or not is_kept) as is_new
        from paths_{{ length }}
        group by source_key, reader_key
    ){{ ',' if not loop.last }}
{% endfor %}

select
    sources.pipeline_id,
    sources.pipeline_name,
    sources.owner,
    sources.table_name,
    readers.pipeline_id as downstream_pipeline_id,
    readers.pipeline_name as downstream_pipeline_name,
    readers.owner as downstream_owner,
    readers.table_name as downstream_table_name,
    cast(paths.steps as bigint) as steps,
    paths.is_assumed,
    readers.tier as downstream_tier
from within_16 as paths
inner join tables as sources on paths.source_key = sources.table_key
inner join tables as readers on paths.reader_key = readers.table_key
where paths.source_key != paths.reader_key
