-- The inventory without the runs and changes of jobs that came after the clock. Of pipelines and lineage, only today's is stored.
{% set clock = lakeflow_monitor.micros(lakeflow_monitor.wall_clock()) %}
{% set times = dict.fromkeys(['first_run_micros', 'last_run_micros', 'changed_micros'], 'bigint') %}

with listed as (
    select
        *,
        {{ lakeflow_monitor.parse_json('fields', times) }} as job
    from {{ lakeflow_monitor.backtest_copy('stg_lakeflow__inventory') }}
),

job_runs as (
    select
        pipeline_id,
        {{ lakeflow_monitor.micros('max(last_event_at)') }} as last_micros
    from {{ ref('int_lakeflow__update_facts') }}
    where trigger_cause = 'JOB_TASK'
    group by pipeline_id
)

select
    listed.part,
    listed.workspace_id,
    listed.pipeline_id,
    case
        when listed.job.last_run_micros > {{ clock }}
            then json_merge_patch(
                listed.fields, json_object('last_run_micros', greatest(listed.job.first_run_micros, job_runs.last_micros))
            )
        else listed.fields
    end as fields,
    listed.problem
from listed
left join job_runs on listed.pipeline_id = job_runs.pipeline_id
where coalesce(greatest(listed.job.first_run_micros, listed.job.changed_micros) <= {{ clock }}, true)
