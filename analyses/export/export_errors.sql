-- One row per error in the loads to send, oldest first. Staging has masked the messages.
-- After a build that failed halfway, error_events lacks the errors of a new pipeline, so it only adds to them.
with errors as (
    select
        concat_ws(' ', lpad(cast({{ lakeflow_monitor.micros('events.event_at') }} as string), 20, '0'), events.pipeline_id, events.event_id)
            as row_key,
        {{ lakeflow_monitor.micros('events.event_at') }} as logged_at,
        events.level,
        left(coalesce(events.message, events.error_message), 4000) as body,
        events.pipeline_id,
        coalesce(explained.pipeline_name, events.pipeline_name) as pipeline_name,
        explained.owner,
        events.update_id,
        events.flow_name,
        events.event_id,
        events.error_class,
        left(events.error_message, 4000) as error_message,
        left(events.root_cause, 4000) as root_cause,
        explained.category,
        explained.first_step
    from {{ ref('stg_lakeflow__events') }} as events
    left join {{ ref('lakeflow_monitor', 'error_events') }} as explained
        on events.pipeline_id = explained.pipeline_id and events.event_id = explained.event_id
    where events.level = 'ERROR' and {{ lakeflow_monitor.is_to_export('events', export_position | default(none)) }}
)

select * from errors
{{ lakeflow_monitor.export_page(page | default(none)) }}
