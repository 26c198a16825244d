-- The system tables, with the columns that the models read. A field that a raw file lacks is null.
create schema if not exists raw;

create or replace table raw.pipeline_events (
    workspace_id varchar,
    pipeline_id varchar,
    update_id varchar,
    pipeline_event_id varchar,
    event_type varchar,
    message varchar,
    level varchar,
    maturity_level varchar,
    origin varchar,
    error varchar,
    details varchar,
    event_time timestamptz
);

create or replace table raw.pipelines (
    workspace_id varchar,
    pipeline_id varchar,
    pipeline_type varchar,
    name varchar,
    tags json,
    configuration json,
    settings json,
    change_time timestamptz,
    delete_time timestamptz
);

create or replace table raw.jobs (
    workspace_id varchar,
    job_id varchar,
    tags json,
    paused boolean,
    trigger_type varchar,
    trigger json,
    triggers json,
    change_time timestamptz,
    delete_time timestamptz
);

create or replace table raw.update_timeline (
    workspace_id varchar,
    pipeline_id varchar,
    update_id varchar,
    trigger_details struct(job_task struct(job_id varchar, job_task_run_id varchar)),
    period_start_time timestamptz
);

create or replace table raw.workspaces (workspace_id varchar, workspace_url varchar);

-- What the REST API gives in their place. Its times are milliseconds.
create temp table api_pipelines (pipeline_id varchar, spec json, last_modified bigint, deleted_at timestamptz);

create temp table api_jobs (job_id varchar, created_time bigint, settings json, tasks json[]);
