-- One row per pipeline that a job runs on a schedule, periodically or continuously: that job's trigger, and since when.
{{ config(materialized='ephemeral') }}

select
    pipeline_id,
    job_id,
    schedule,
    timezone,
    interval_seconds,
    is_continuous,
    in_force_since,
    paused_since,
    first_run_at
from {{ ref('int_lakeflow__trigger_history') }}
where until_at is null and job_id is not null
