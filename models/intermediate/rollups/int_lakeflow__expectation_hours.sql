-- One row per pipeline, update, flow, expectation and hour: the rows that passed and failed it.
-- An hour's other events share a row with the keys '', which marks them as read.
{{ config(unique_key=['pipeline_id', 'update_key', 'flow_key', 'expectation_name', 'event_hour']) }}

with events as (
    select
        pipeline_id,
        update_key,
        flow_name,
        event_hour,
        event_at,
        loaded_at,
        rows_dropped,
        expectation_counts,
        event_at > {{ lakeflow_monitor.build_clock() }} as is_after_clock
    from {{ ref('stg_lakeflow__events') }}
    where {{ lakeflow_monitor.is_touched(['pipeline_id', 'event_hour']) }}
),

counts as (
    select
        events.pipeline_id,
        case when expectation.item.name is null then '' else events.update_key end as update_key,
        case when expectation.item.name is null then '' else coalesce(events.flow_name, '') end as flow_key,
        coalesce(expectation.item.name, '') as expectation_name,
        events.event_hour,
        events.is_after_clock,
        max(events.loaded_at) as loaded_at,
        max(events.event_at) as last_event_at,
        {{ lakeflow_monitor.total(lakeflow_monitor.to_count('expectation.item.passed_records')) }} as passed_records,
        {{ lakeflow_monitor.total(lakeflow_monitor.to_count('expectation.item.failed_records')) }} as failed_records,
        {{ lakeflow_monitor.total('events.rows_dropped') }} as rows_dropped
    from events
    {{ lakeflow_monitor.explode_or_keep('events.expectation_counts', 'expectation') }}
    group by 1, 2, 3, 4, 5, 6
)

-- Events after the clock stand for a key only when it has no others.
select * from counts
qualify is_after_clock = bool_and(is_after_clock) over (partition by pipeline_id, update_key, flow_key, expectation_name, event_hour)
