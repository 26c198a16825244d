-- One row per problem in pipeline_settings.
with settings as (
    select * from {{ ref('stg_lakeflow__pipeline_settings') }}
),

names as (
    select lower(pipeline_id) as pipeline_key from {{ ref('int_lakeflow__pipelines') }}
    where last_event_at is not null or source_name is not null
    union distinct
    select lower(pipeline_name) as pipeline_key from {{ ref('int_lakeflow__pipelines') }}
    where last_event_at is not null and pipeline_name is not null
)

select
    pipeline_key,
    problem
from settings
where problem is not null
union distinct
select
    pipeline_key,
    'No pipeline with this id or name has logged an event. Check its spelling, and that a source brings it.' as problem
from settings
where pipeline_key is not null and lower(pipeline_key) not in (select names.pipeline_key from names)
union distinct
select
    pipeline_key,
    'The paired gateway ' || paired_gateway || ' matches no pipeline.' as problem
from settings
where paired_gateway is not null and lower(paired_gateway) not in (select names.pipeline_key from names)
union distinct
select
    min(pipeline_key) as pipeline_key,
    'Several rows name this pipeline, and only one applies. Merge them.' as problem
from settings
where pipeline_key is not null
group by lower(pipeline_key)
having count(*) > 1
