-- One row per pipeline and other pipeline that it depends on, through up to eight links.
{{ config(materialized='table') }}

-- Pairs of numbers are grouped several times faster than pairs of ids.
with pipelines as (
    select
        pipeline_id,
        coalesce(pipeline_name, pipeline_id) as pipeline_label,
        is_retired,
        row_number() over (order by pipeline_id) as pipeline_number
    from {{ ref('int_lakeflow__pipelines') }}
),

links as (
    select distinct
        readers.pipeline_number,
        upstreams.pipeline_number as upstream_number
    from {{ ref('int_lakeflow__dependencies') }} as dependencies
    inner join pipelines as readers on dependencies.pipeline_id = readers.pipeline_id
    inner join pipelines as upstreams on dependencies.upstream_id = upstreams.pipeline_id
),

within_1 as (
    select
        pipeline_number,
        upstream_number,
        true as is_new
    from links
),

-- Each round keeps every pair, and goes one link on from those that the last round found. So no pair is followed twice,
-- and a cycle ends. It names the last round only once, since Spark would plan it again for each mention.
{% for length in range(2, 9) %}
    within_{{ length }} as (
        select
            pairs.pipeline_number,
            coalesce(links.upstream_number, pairs.upstream_number) as upstream_number,
            bool_and(links.upstream_number is not null) as is_new
        from within_{{ length - 1 }} as pairs
        cross join (values (false), (true)) as moves (goes_on)
        left join links on case when moves.goes_on then pairs.upstream_number end = links.pipeline_number
        where pairs.is_new or not moves.goes_on
        group by 1, 2
    ){{ ',' if not loop.last }}
{% endfor %}

select
    readers.pipeline_id,
    readers.pipeline_label,
    upstreams.pipeline_id as upstream_id
from within_8 as pairs
inner join pipelines as readers on pairs.pipeline_number = readers.pipeline_number
inner join pipelines as upstreams on pairs.upstream_number = upstreams.pipeline_number
where pairs.pipeline_number != pairs.upstream_number and not readers.is_retired
