-- Rows affected agree, per pipeline, between each layer and the next: events, hours, flow runs and tables.
{{ lakeflow_monitor.after_alerts() }}

{% set rows_affected = 'cast(coalesce(rows_output, 0) + coalesce(rows_upserted, 0) + coalesce(rows_deleted, 0) as decimal(38, 0))' %}

with event_totals as (
    select
        pipeline_id,
        sum({{ rows_affected }}) as recent_rows
    from {{ lakeflow_monitor.upstream('stg_lakeflow__events') }}
    where
        {{ lakeflow_monitor.in_latest_hours('event_hour') }}
        and event_at <= {{ lakeflow_monitor.build_clock(lakeflow_monitor.upstream('int_lakeflow__collection_state')) }}
    group by pipeline_id
),

hour_totals as (
    select
        pipeline_id,
        sum({{ rows_affected }}) as all_rows,
        sum(case when {{ lakeflow_monitor.in_latest_hours('event_hour') }} then {{ rows_affected }} end) as recent_rows
    from {{ lakeflow_monitor.upstream('int_lakeflow__flow_hours') }}
    where not is_after_clock
    group by pipeline_id
),

run_totals as (
    select
        pipeline_id,
        sum(cast(rows_logged as decimal(38, 0))) as all_rows,
        sum({{ rows_affected }}) filter (where table_name is not null and counts_for_tables) as table_rows
    from {{ lakeflow_monitor.upstream('int_lakeflow__flow_runs') }}
    where not is_after_clock
    group by pipeline_id
),

table_totals as (
    select
        pipeline_id,
        sum({{ rows_affected }}) as table_rows
    from {{ lakeflow_monitor.upstream('int_lakeflow__tables') }}
    group by pipeline_id
),

checked_pipelines as (
    select
        pipelines.pipeline_id,
        case
            when coalesce(event_totals.recent_rows, 0) != coalesce(hour_totals.recent_rows, 0) then 'hours have the rows of their events'
            when coalesce(hour_totals.all_rows, 0) != coalesce(run_totals.all_rows, 0) then 'flow runs have the rows of their hours'
            when coalesce(run_totals.table_rows, 0) != coalesce(table_totals.table_rows, 0) then 'tables have the rows of their flow runs'
        end as failed_check
    from {{ lakeflow_monitor.upstream('int_lakeflow__pipelines') }} as pipelines
    left join event_totals on pipelines.pipeline_id = event_totals.pipeline_id
    left join hour_totals on pipelines.pipeline_id = hour_totals.pipeline_id
    left join run_totals on pipelines.pipeline_id = run_totals.pipeline_id
    left join table_totals on pipelines.pipeline_id = table_totals.pipeline_id
)

select * from checked_pipelines
where failed_check is not null
