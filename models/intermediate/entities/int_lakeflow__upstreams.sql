-- One row per pipeline and other pipeline that it depends on, through up to eight steps.
{{ config(materialized='table') }}

-- Each pipeline also reaches itself, so that joining a reach to itself doubles it and loses nothing. A cycle does no harm.
with within_1 as (
    select
        pipeline_id,
        upstream_id
    from {{ ref('int_lakeflow__dependencies') }}
    where upstream_id is not null
    union distinct
    select
        pipeline_id,
        pipeline_id as upstream_id
    from {{ ref('int_lakeflow__pipelines') }}
),

{% for steps in (2, 4, 8) %}
    within_{{ steps }} as (
        select distinct
            nearer.pipeline_id,
            further.upstream_id
        from within_{{ steps // 2 }} as nearer
        inner join within_{{ steps // 2 }} as further on nearer.upstream_id = further.pipeline_id
    ){{ ',' if not loop.last }}
{% endfor %}

select
    within_8.pipeline_id,
    coalesce(pipelines.pipeline_name, pipelines.pipeline_id) as pipeline_label,
    within_8.upstream_id
from within_8
inner join {{ ref('int_lakeflow__pipelines') }} as pipelines on within_8.pipeline_id = pipelines.pipeline_id
where within_8.pipeline_id != within_8.upstream_id and not pipelines.is_retired
