-- One row per incident, and per table that has failed while its pipeline has not: what kind of error it is, and how to tell its like.
{{ config(materialized='table') }}

with failures as (
    select
        'incident' as kind,
        incidents.pipeline_id,
        incidents.incident_id as failure_key,
        incidents.started_at,
        incidents.last_failed_at,
        incidents.resolved_at,
        incidents.attempts,
        incidents.failed_flow,
        incidents.failed_table,
        incidents.error_text,
        incidents.root_cause_class,
        incidents.root_cause,
        incidents.first_root_cause_class,
        incidents.first_root_cause,
        incidents.was_all_attended as is_attended,
        statuses.is_continuous,
        successes.trigger_cause in ('USER_ACTION', 'API_CALL') as is_mended_by_hand,
        case when incidents.resolved_at is null then statuses.is_retrying else successes.trigger_cause = 'RETRY_ON_FAILURE' end
        and {{ lakeflow_monitor.seconds_between('incidents.started_at', 'coalesce(incidents.resolved_at, statuses.observed_until)') }}
        < {{ lakeflow_monitor.threshold('retry_minutes') }} * 60 as is_retried_in_time
    from {{ ref('int_lakeflow__incidents') }} as incidents
    inner join {{ ref('int_lakeflow__pipeline_status') }} as statuses on incidents.pipeline_id = statuses.pipeline_id
    left join {{ ref('int_lakeflow__updates') }} as successes
        on
            incidents.pipeline_id = successes.pipeline_id and incidents.successes_so_far + 1 = successes.successes_so_far
            and successes.succeeded_at is not null
    union all
    select
        'table' as kind,
        pipeline_id,
        table_name as failure_key,
        broken_at as started_at,
        greatest(broken_at, last_report_at) as last_failed_at,
        cast(null as timestamp) as resolved_at,
        1 as attempts,
        cast(null as string) as failed_flow,
        table_name as failed_table,
        error_text,
        cast(null as string) as root_cause_class,
        split_part(error_text, ' Cause: ', -1) as root_cause,
        cast(null as string) as first_root_cause_class,
        split_part(error_text, ' Cause: ', -1) as first_root_cause,
        fault_severity = 'ticket' as is_attended,
        false as is_continuous,
        false as is_mended_by_hand,
        false as is_retried_in_time
    from {{ ref('int_lakeflow__table_status') }}
    where is_broken and status = 'failed'
),

diagnosed_failures as (
    select
        failures.*,
        pipelines.pipeline_name,
        pipelines.owner,
        pipelines.may_page and not pipelines.is_retired and not failures.is_attended
        and coalesce(pipelines.muted_until <= {{ lakeflow_monitor.wall_clock() }}, true) as may_page,
        diagnoses.category,
        diagnoses.first_step,
        coalesce(lower(diagnoses.category) in ('connection', 'storage', 'compute'), false) as is_of_platform,
        coalesce(lower(diagnoses.category) in ('code', 'schema change', 'data quality', 'source rewritten', 'missing input'), false)
        or {{ lakeflow_monitor.has_match("coalesce(failures.error_text, '')", '(?i)out ?of ?memory') }} as is_own
    from failures
    inner join {{ ref('int_lakeflow__pipelines') }} as pipelines on failures.pipeline_id = pipelines.pipeline_id
    left join {{ ref('int_lakeflow__diagnoses') }} as diagnoses
        on
            failures.kind = diagnoses.kind and failures.pipeline_id = diagnoses.pipeline_id and failures.failure_key = diagnoses.subject
            and diagnoses.kind != 'event'
),

-- Most failures clear on the first retry. Only after an error of the platform is a later one worth waiting for.
failures_with_hiccups as (
    select
        *,
        coalesce(is_retried_in_time and (attempts = 1 or (is_of_platform and is_continuous is not true)), false) as is_hiccup
    from diagnosed_failures
)

select
    kind,
    pipeline_id,
    pipeline_name,
    owner,
    failure_key,
    started_at,
    last_failed_at,
    resolved_at,
    attempts,
    error_text,
    root_cause_class,
    root_cause,
    category,
    first_step,
    is_hiccup,
    may_page and not is_hiccup as is_urgent,
    is_mended_by_hand,
    is_own,
    is_of_platform,
    coalesce(first_root_cause_class, '') || {{ lakeflow_monitor.cause_key('first_root_cause') }} as first_error_key,
    {{ lakeflow_monitor.cause_key('root_cause') }} as error_key
from failures_with_hiccups
