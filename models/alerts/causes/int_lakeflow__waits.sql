-- One row per pipeline, and pipeline for which it may be waiting, with the kind of link between them.
{{ config(materialized='ephemeral') }}

with pipelines as (
    select
        pipeline_id,
        workspace_id,
        job_id
    from {{ ref('int_lakeflow__pipelines') }}
)

select
    pipeline_id,
    upstream_id as awaited_id,
    'upstream' as link
from {{ ref('int_lakeflow__upstreams') }}
union all
select
    pipeline_id,
    gateway_id as awaited_id,
    'gateway' as link
from {{ ref('int_lakeflow__gateway_pairs') }}
union all
-- The system tables do not show a job's tasks, so any of its pipelines may come before any other.
select
    pipelines.pipeline_id,
    others.pipeline_id as awaited_id,
    'job' as link
from pipelines
inner join pipelines as others on pipelines.job_id = others.job_id and pipelines.workspace_id = others.workspace_id
where pipelines.pipeline_id != others.pipeline_id
union all
select
    pipeline_id,
    pipeline_id as awaited_id,
    'itself' as link
from pipelines
