-- One row per update with flows: its totals, and the flow whose failure came first.
{% set failure = dict(
    failed_at='failed_at', flow_name='flow_name', table_name='table_name', error_message='error_message',
    error_class='error_class', root_cause='root_cause', root_cause_class='root_cause_class'
) %}

with updates as (
    select
        pipeline_id,
        update_key as update_id,
        max(loaded_at) as loaded_at,
        count(distinct table_name) filter (where started_at is not null) as tables_processed,
        {{ lakeflow_monitor.total('rows_output') }} as rows_output,
        {{ lakeflow_monitor.total('rows_upserted') }} as rows_upserted,
        {{ lakeflow_monitor.total('rows_deleted') }} as rows_deleted,
        {{ lakeflow_monitor.total('rows_dropped') }} as rows_dropped,
        min(case when status = 'FAILED' then {{ lakeflow_monitor.struct_of(failure) }} end) as failure,
        {{ lakeflow_monitor.join_distinct("case when status = 'SKIPPED' then flow_name end") }} as skipped_flows
    from {{ ref('int_lakeflow__flow_runs') }}
    where update_key != ''
    group by pipeline_id, update_key
)

select
    pipeline_id,
    update_id,
    loaded_at,
    tables_processed,
    rows_output,
    rows_upserted,
    rows_deleted,
    rows_dropped,
    skipped_flows,
    failure.flow_name as failed_flow,
    failure.table_name as failed_table,
    failure.error_class,
    failure.error_message,
    failure.root_cause_class,
    failure.root_cause
from updates
