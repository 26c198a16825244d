-- One row per pipeline and table: the rows and errors in the loads to send. An error of no table has a null table_name.
-- After a build that failed halfway, staging is ahead of the other models, so no join may drop an event.
with events as (
    select
        events.*,
        case when flows.flow_key is null then coalesce(events.origin_table, events.flow_name) else flows.table_name end as table_name,
        case
            when flows.flow_key is null then coalesce(events.origin_table, events.flow_name) is not null
            else flows.table_name is not null and flows.counts_rows
        end as is_counted
    from {{ ref('stg_lakeflow__events') }} as events
    left join {{ ref('int_lakeflow__flow_runs') }} as flows
        on events.pipeline_id = flows.pipeline_id and events.update_key = flows.update_key and events.flow_name = flows.flow_key
    where
        {{ lakeflow_monitor.is_to_export('events', export_position | default(none)) }}
        and (events.level = 'ERROR' or coalesce(events.rows_output, events.rows_upserted, events.rows_deleted, events.rows_dropped) >= 0)
),

counts as (
    select
        events.pipeline_id || ' ' || coalesce(events.table_name, '') as row_key,
        events.pipeline_id,
        max(coalesce(pipelines.pipeline_name, events.pipeline_name)) as pipeline_name,
        max(pipelines.owner) as owner,
        events.table_name,
        {{ lakeflow_monitor.total('case when events.is_counted then events.rows_output end') }} as rows_output,
        {{ lakeflow_monitor.total('case when events.is_counted then events.rows_upserted end') }} as rows_upserted,
        {{ lakeflow_monitor.total('case when events.is_counted then events.rows_deleted end') }} as rows_deleted,
        {{ lakeflow_monitor.total('case when events.is_counted then events.rows_dropped end') }} as rows_dropped,
        nullif(count(*) filter (where events.level = 'ERROR'), 0) as error_count
    from events
    left join {{ ref('int_lakeflow__pipelines') }} as pipelines on events.pipeline_id = pipelines.pipeline_id
    where events.is_counted or events.level = 'ERROR'
    group by events.pipeline_id, events.table_name
)

select * from counts
{{ lakeflow_monitor.export_page(page | default(none)) }}
