-- One row per table and table downstream of it, across pipelines, through up to 16 links.
{{ config(grants=lakeflow_monitor.grants()) }}

with within_1 as (
    select * from {{ ref('int_lakeflow__table_links') }}
),

-- Each round joins the paths that end at a dataset to those that start there, which doubles the reach. It gathers them
-- in arrays where a self-join would do, since Spark would plan the links again for each side of each join.
{% for links in (2, 4, 8, 16) %}
    junctions_{{ links }} as (
        select
            {{ lakeflow_monitor.distinct_values("case when sides.side = 'ends' then paths.path end") }} as arrivals,
            {{ lakeflow_monitor.distinct_values("case sides.side when 'starts' then paths.path when 'stays' then paths.stay end") }}
                as departures
        from (
            select
                {{ lakeflow_monitor.struct_of(['source_key', 'reader_key', 'steps', 'is_assumed']) }} as path,
                -- A path of no length, so that the shorter paths are kept.
                {{ lakeflow_monitor.struct_of(
                    {'source_key': 'reader_key', 'reader_key': 'reader_key', 'steps': 0, 'is_assumed': 'false'}) }} as stay
            from within_{{ links // 2 }}
        ) as paths
        cross join (values ('starts'), ('ends'), ('stays')) as sides (side)
        group by case when sides.side = 'starts' then paths.path.source_key else paths.path.reader_key end
    ),

    within_{{ links }} as (
        select
            arrival.item.source_key,
            departure.item.reader_key,
            min(arrival.item.steps + departure.item.steps) as steps,
            bool_and(arrival.item.is_assumed or departure.item.is_assumed) as is_assumed
        from junctions_{{ links }} as junctions
        {{ lakeflow_monitor.explode('junctions.arrivals', 'arrival') }}
        {{ lakeflow_monitor.explode('junctions.departures', 'departure') }}
        group by arrival.item.source_key, departure.item.reader_key
    ),
{% endfor %}

tables as (
    select
        tables.pipeline_id || '|' || tables.table_name as table_key,
        tables.pipeline_id,
        tables.table_name,
        pipelines.pipeline_name,
        pipelines.owner,
        pipelines.tier
    from {{ ref('int_lakeflow__tables') }} as tables
    inner join {{ ref('int_lakeflow__pipelines') }} as pipelines on tables.pipeline_id = pipelines.pipeline_id
    where tables.is_current and not pipelines.is_retired
)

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
