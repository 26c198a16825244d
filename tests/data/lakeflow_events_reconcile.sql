-- Every archived event of the latest hours is parsed once, and counted once in its hour.
{{ lakeflow_monitor.after_alerts() }}

with clock as (
    select {{ lakeflow_monitor.build_clock(lakeflow_monitor.upstream('int_lakeflow__collection_state')) }} as clock_at
),

archived_events as (
    select
        pipeline_id,
        count(*) as event_count,
        count(*) filter (where upper(trim(level)) = 'ERROR') as error_count
    from {{ lakeflow_monitor.upstream('event_archive') }}
    where {{ lakeflow_monitor.in_latest_hours('event_at') }} and event_at <= (select clock.clock_at from clock)
    group by pipeline_id
),

staged_events as (
    select
        pipeline_id,
        count(*) as event_count
    from {{ lakeflow_monitor.upstream('stg_lakeflow__events') }}
    where {{ lakeflow_monitor.in_latest_hours('event_at') }} and event_at <= (select clock.clock_at from clock)
    group by pipeline_id
),

counted_events as (
    select
        pipeline_id,
        sum(event_count) as event_count,
        sum(error_count) as error_count
    from {{ lakeflow_monitor.upstream('int_lakeflow__error_status') }}
    where {{ lakeflow_monitor.in_latest_hours('event_hour') }} and event_hour <= (select clock.clock_at from clock)
    group by pipeline_id
),

checked_pipelines as (
    select
        coalesce(archived.pipeline_id, staged.pipeline_id, counted.pipeline_id) as pipeline_id,
        archived.event_count as archived_count,
        staged.event_count as staged_count,
        counted.event_count as counted_count,
        case
            when coalesce(archived.event_count, 0) != coalesce(staged.event_count, 0) then 'staging has each archived event once'
            when coalesce(archived.event_count, 0) != coalesce(counted.event_count, 0) then 'error_rates counts each event once'
            when coalesce(archived.error_count, 0) != coalesce(counted.error_count, 0) then 'error_rates counts each error once'
        end as failed_check
    from archived_events as archived
    full join staged_events as staged on archived.pipeline_id = staged.pipeline_id
    full join counted_events as counted on archived.pipeline_id = counted.pipeline_id
)

select * from checked_pipelines
where failed_check is not null
