-- One row per pipeline and job that has run it lately and still exists: the job as its newest change left it.
{{ config(materialized='ephemeral') }}

with newest_changes as (
    select * from {{ ref('stg_lakeflow__job_changes') }}
    qualify row_number() over (
        partition by pipeline_id, job_id
        order by changed_at desc, is_deleted desc, environment asc nulls first, owner asc nulls last, has_unread_trigger desc
    ) = 1
)

select
    pipeline_id,
    job_id,
    last_run_at,
    periods,
    owner,
    tier,
    environment,
    schedule,
    interval_seconds,
    has_unread_trigger,
    running_triggers
from newest_changes
where not is_deleted
