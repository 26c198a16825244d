-- One row per update that has ended and has not been sent to the destination.
with ended_runs as (
    select
        pipeline_id || ' ' || update_id as row_key,
        {{ lakeflow_monitor.micros('run_end_time') }} as logged_at,
        -- The failure itself is among the errors, and would count twice.
        case when run_status = 'COMPLETED' then 'INFO' else 'WARN' end as level,
        'An update of ' || coalesce(pipeline_name, pipeline_id) || ' is ' || run_status || '.' as body,
        pipeline_id,
        pipeline_name,
        owner,
        update_id,
        run_status,
        trigger_cause,
        is_full_refresh,
        duration_seconds,
        waiting_seconds,
        setup_seconds,
        running_seconds,
        total_rows_affected,
        error_class,
        left(error_message, 4000) as error_message
    from {{ ref('lakeflow_monitor', 'events_summary') }}
    where
        {{ lakeflow_monitor.micros('run_end_time') }} >= {{ export_position.since_at if export_position is defined else 0 }}
        and not is_dry_run
),

unsent_runs as (
    select * from ended_runs
    where not exists (
        select 1 from {{ ref('int_lakeflow__exported_runs') }} as sent
        where
            sent.run_key = ended_runs.row_key
            and sent.destination = {{ lakeflow_monitor.literal(export_position.destination if export_position is defined else none) }}
    )
)

select * from unsent_runs
{{ lakeflow_monitor.export_page(page | default(none)) }}
