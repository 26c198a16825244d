-- One row per setting that does not take effect, with the reason.
{{ config(grants=lakeflow_monitor.grants()) }}

with settings as (
    select * from {{ ref('stg_lakeflow__pipeline_settings') }}
),

pipelines as (
    select * from {{ ref('int_lakeflow__pipelines') }}
    where last_event_at is not null or source_name is not null
),

matches as (
    select
        settings.precedence,
        count(tables.table_name) > 0 as has_table,
        min(pipelines.superseded_by) filter (where lower(settings.pipeline_key) = lower(pipelines.pipeline_id)) as superseded_by,
        bool_and(pipelines.deleted_at is not null) as is_deleted,
        bool_and(coalesce(pipelines.is_continuous, false)) as is_continuous,
        bool_or(pipelines.is_gateway) as has_gateway,
        bool_and(pipelines.is_gateway) as has_only_gateways,
        bool_or(pipelines.first_event_at is not null) as has_events,
        bool_or(abilities.has_schedule) as has_schedule,
        bool_or(abilities.has_promise) as has_promise,
        bool_or(abilities.can_lag) as can_lag
    from settings
    inner join pipelines on {{ lakeflow_monitor.names_pipeline('settings', 'pipelines') }}
    inner join {{ ref('int_lakeflow__abilities') }} as abilities on pipelines.pipeline_id = abilities.pipeline_id
    left join {{ ref('int_lakeflow__tables') }} as tables
        on
            pipelines.pipeline_id = tables.pipeline_id and tables.is_current
            and {{ lakeflow_monitor.names_table('settings', 'tables.table_name') }}
    group by settings.precedence
),

schedule_problems as (
    select
        allowed.schedule,
        coalesce(min(allowed.problem), 'It is not due within 400 days.') as problem
    from {{ ref('int_lakeflow__schedule_values') }} as allowed
    left join {{ ref('int_lakeflow__due_days') }} as days on allowed.schedule = days.schedule and days.is_ahead
    where allowed.field = 'second' and days.schedule is null
    group by allowed.schedule
),

gateways as (
    select distinct settings.paired_gateway
    from settings
    inner join pipelines on lower(settings.paired_gateway) in (lower(pipelines.pipeline_id), lower(pipelines.pipeline_name))
    where pipelines.is_gateway or pipelines.first_event_at is null
),

fleet as (
    select coalesce(bool_or(is_loading_history and coverage = 'read'), false) as is_loading_history from pipelines
),

checked_rows as (
    select
        settings.pipeline_key,
        settings.table_name,
        case when not settings.is_from_table then 'pipeline_settings.csv' end as file_name,
        settings.line_number,
        concat_ws(
            chr(31),
            settings.problem,
            case
                when settings.pipeline_key is null then null
                when matches.precedence is null and fleet.is_loading_history then null
                when matches.precedence is null and settings.workspace_id is not null
                    then 'No pipeline with this id or name has logged an event in workspace ' || settings.workspace_id || '. Check both.'
                when matches.precedence is null
                    then 'No pipeline with this id or name has logged an event. Check its spelling, and that a source brings it.'
                when settings.is_repeat then 'Several rows name this pipeline, and only one applies. Merge them.'
                when settings.table_name is not null and not matches.has_table
                    then 'The pipeline defines no such table. Check its name in table_progress.'
                when matches.superseded_by is not null and settings.is_retired is not true
                    then 'This id is superseded by ' || matches.superseded_by || '. Name the pipeline instead, or remove the row.'
                when matches.is_deleted and not settings.is_pattern and settings.is_retired is not true
                    then 'This pipeline was deleted. Remove the row.'
            end,
            case
                when schedule_problems.problem is not null
                    then 'The schedule ' || settings.schedule || ' does not apply. ' || schedule_problems.problem
                when settings.schedule is not null and matches.is_continuous
                    then 'A continuous pipeline has no runs to schedule. Give expected_interval_minutes instead.'
                when settings.schedule is not null and settings.expected_interval_seconds is not null and matches.has_schedule
                    then 'expected_interval_minutes is ignored beside a schedule. Remove one of them.'
                when settings.schedule is null and settings.timezone != '' and not matches.has_schedule
                    then 'timezone has no schedule to apply to.'
            end,
            case
                when settings.schedule is null and settings.grace_seconds is not null and not matches.has_promise
                    then 'grace_minutes has no schedule or interval to apply to.'
            end,
            case
                when settings.heartbeat_seconds is not null and matches.has_events and not matches.has_gateway
                    then 'Only a gateway sends heartbeats. For another pipeline, give expected_interval_minutes.'
                when not settings.is_continuous and matches.has_only_gateways then 'A gateway is always continuous.'
            end,
            case when gateways.paired_gateway is null then 'The paired gateway ' || settings.paired_gateway || ' matches no gateway.' end,
            case
                when settings.max_lag_seconds is not null and not matches.can_lag
                    then 'max_lag_seconds cannot apply, since no flow has reported a latency, or a backlog in seconds.'
            end
        ) as problems
    from settings
    left join matches on settings.precedence = matches.precedence
    left join schedule_problems on settings.schedule = schedule_problems.schedule
    left join gateways on settings.paired_gateway = gateways.paired_gateway
    cross join fleet
),

problems_elsewhere as (
    select
        cast(null as string) as pipeline_key,
        problem
    from {{ ref('stg_lakeflow__inventory') }}
    where problem is not null
    union all
    select
        pipelines.pipeline_id as pipeline_key,
        'The schedule ' || pipelines.job_schedule || ' of job ' || pipelines.job_id || ' does not apply. '
        || coalesce(schedule_problems.problem, 'Its time zone is unknown.') || ' Give the pipeline one in the settings.' as problem
    from pipelines
    left join schedule_problems on pipelines.job_schedule = schedule_problems.schedule
    where
        pipelines.job_schedule is not null and not pipelines.is_retired
        and (schedule_problems.problem is not null or pipelines.job_timezone is null)
    union all
    select
        pipelines.pipeline_id as pipeline_key,
        case
            when jobs.has_unread_trigger then 'No schedule can be read from the triggers of job ' || jobs.job_id || '.'
            else
                'Job ' || jobs.job_id || ' has several triggers, and only '
                || coalesce(jobs.schedule, 'the one every ' || {{ lakeflow_monitor.duration_text('jobs.interval_seconds') }}, 'one')
                || ' applies.'
        end || ' Give the pipeline a schedule or expected_interval_minutes in the settings.' as problem
    from pipelines
    inner join {{ ref('int_lakeflow__jobs') }} as jobs
        on pipelines.pipeline_id = jobs.pipeline_id and coalesce(pipelines.job_id = jobs.job_id, true)
    where
        (jobs.has_unread_trigger or jobs.running_triggers > 1)
        and pipelines.schedule is null and pipelines.expected_interval_seconds is null
        and not pipelines.is_retired and pipelines.is_continuous is not true
    union all
    select
        dependencies.pipeline_id as pipeline_key,
        'depends_on names ' || dependencies.input_name || ', which is no live pipeline. Separate names with commas or semicolons.'
            as problem
    from {{ ref('int_lakeflow__dependencies') }} as dependencies
    cross join fleet
    where dependencies.found_by = 'depends_on' and dependencies.upstream_id is null and not fleet.is_loading_history
    union all
    select distinct
        coalesce(pipeline_id, pipeline_name, alert_id, rule) as pipeline_key,
        'A row of alert_snoozes does not apply. It needs ends_at, and one of alert_id, rule, pipeline_id and pipeline_name.' as problem
    from {{ ref('lakeflow_monitor', 'alert_snoozes') }} as snoozes
    where ends_at is null or not {{ lakeflow_monitor.names_alerts('snoozes') }}
)

select distinct
    checked_rows.pipeline_key,
    coalesce('Table ' || checked_rows.table_name || ': ', '') || problem.item as problem,
    checked_rows.file_name,
    checked_rows.line_number
from checked_rows
{{ lakeflow_monitor.explode('split(checked_rows.problems, chr(31))', 'problem') }}
where problem.item != ''
union all
select
    cast(null as string) as pipeline_key,
    problem,
    'error_categories.csv' as file_name,
    line_number
from {{ ref('stg_lakeflow__error_categories') }}
where problem is not null
union all
select
    pipeline_key,
    problem,
    cast(null as string) as file_name,
    cast(null as bigint) as line_number
from problems_elsewhere
