-- One row per table and table downstream of it, across pipelines, through up to 16 links.
{{ config(grants=lakeflow_monitor.grants()) }}

with links as (
    select
        sources.item as source_key,
        readers.item as reader_key,
        link_sets.steps,
        link_sets.is_assumed
    from {{ ref('int_lakeflow__table_links') }} as link_sets
    {{ lakeflow_monitor.explode('link_sets.source_keys', 'sources') }}
    {{ lakeflow_monitor.explode('link_sets.reader_keys', 'readers') }}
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
            coalesce(min(steps) != min(case when is_kept then steps end), true)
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
inner join {{ ref('int_lakeflow__live_tables') }} as sources on paths.source_key = sources.table_key
inner join {{ ref('int_lakeflow__live_tables') }} as readers on paths.reader_key = readers.table_key
where paths.source_key != paths.reader_key
