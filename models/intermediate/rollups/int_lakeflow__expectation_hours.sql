-- One row per pipeline, update, flow, expectation and hour: the rows that passed and failed it.
-- An hour's other events share a row with the keys '', which marks them as read.
{{ config(unique_key=['pipeline_id', 'update_key', 'flow_key', 'expectation_name', 'event_hour']) }}

with checks as (
    select
        pipeline_id,
        update_key,
        flow_name,
        event_hour,
        event_at,
        loaded_at,
        rows_dropped,
        {{ lakeflow_monitor.each_or_null('expectation_counts') }} as expectation,
        event_at > {{ lakeflow_monitor.build_clock() }} as is_after_clock
    from {{ ref('stg_lakeflow__events') }}
    where {{ lakeflow_monitor.is_touched(['pipeline_id', 'event_hour']) }}
),

counts as (
    select
        pipeline_id,
        case when expectation.name is null then '' else update_key end as update_key,
        case when expectation.name is null then '' else coalesce(flow_name, '') end as flow_key,
        coalesce(expectation.name, '') as expectation_name,
        event_hour,
        is_after_clock,
        max(loaded_at) as loaded_at,
        max(event_at) as last_event_at,
        {{ lakeflow_monitor.total(lakeflow_monitor.to_count('expectation.passed_records')) }} as passed_records,
        {{ lakeflow_monitor.total(lakeflow_monitor.to_count('expectation.failed_records')) }} as failed_records,
        {{ lakeflow_monitor.total('rows_dropped') }} as rows_dropped
    from checks
    group by 1, 2, 3, 4, 5, 6
)

-- Events after the clock stand for a key only when it has no others.
select * from counts
qualify is_after_clock = bool_and(is_after_clock) over (partition by pipeline_id, update_key, flow_key, expectation_name, event_hour)
