-- The inventory, from the REST API's pipelines and jobs. The API has only today's settings, and no history of them.
insert into raw.pipelines by name
select
    getvariable('workspace_id') as workspace_id,
    pipeline_id,
    case
        when json_exists(spec, 'gateway_definition') then 'INGESTION_GATEWAY'
        when json_exists(spec, 'ingestion_definition') then 'INGESTION_PIPELINE'
        else 'ETL_PIPELINE'
    end as pipeline_type,
    spec ->> 'name' as name,
    spec -> 'tags' as tags,
    spec -> 'configuration' as configuration,
    -- The API leaves out what is false.
    json_object(
        'continuous', coalesce(cast(spec -> 'continuous' as boolean), false),
        'development', coalesce(cast(spec -> 'development' as boolean), false),
        'serverless', coalesce(cast(spec -> 'serverless' as boolean), false)
    ) as settings,
    coalesce(to_timestamp(last_modified / 1000), getvariable('since')) as change_time,
    deleted_at as delete_time
from api_pipelines;

insert into raw.jobs by name
select
    -- The timeline is joined on it.
    coalesce(getvariable('workspace_id'), '') as workspace_id,
    job_id,
    settings -> 'tags' as tags,
    list_contains(settings ->> '$.*.pause_status', 'PAUSED') as paused,
    case
        when json_exists(settings, 'schedule') then 'CRON'
        when json_exists(settings, '$.trigger.periodic') then 'PERIODIC'
        when json_exists(settings, 'continuous') then 'CONTINUOUS'
    end as trigger_type,
    json_object(
        'schedule', settings -> 'schedule',
        'periodic', json_object('interval', settings -> '$.trigger.periodic.interval', 'units', settings -> '$.trigger.periodic.unit'),
        'continuous', json_object('enabled', json_exists(settings, 'continuous'))
    ) as trigger,
    coalesce(to_timestamp(created_time / 1000), getvariable('since')) as change_time
from api_jobs;

-- The API does not say which job started an update. So a job counts as running its pipelines on each day of its life,
-- and these rows name no update.
insert into raw.update_timeline by name
with tasks as (
    select
        job_id,
        unnest(tasks) as task
    from api_jobs
),

pairs as (
    select distinct
        job_id,
        task ->> 'pipeline_id' as pipeline_id
    from tasks
    where (task ->> 'disabled') is distinct from 'true'
)

select
    jobs.workspace_id,
    pairs.pipeline_id,
    { 'job_task': { 'job_id': jobs.job_id, 'job_task_run_id': null } } as trigger_details,
    unnest(generate_series(greatest(jobs.change_time, getvariable('since')), getvariable('until'), interval 1 day)) as period_start_time
from pairs
inner join raw.jobs as jobs on pairs.job_id = jobs.job_id;
