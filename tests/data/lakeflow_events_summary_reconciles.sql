-- events_summary has the rows that each pipeline's flows reported within an update, but for helpers and dry runs.
{% set update_facts = lakeflow_monitor.upstream('int_lakeflow__update_facts') %}

with summary_totals as (
    select
        summary.pipeline_id,
        sum(cast(summary.total_rows_affected as decimal(38, 0))) as row_count
    from {{ ref('lakeflow_monitor', 'events_summary') }} as summary
    inner join {{ update_facts }} as updates on summary.pipeline_id = updates.pipeline_id and summary.update_id = updates.update_key
    where not updates.is_after_clock
    group by summary.pipeline_id
),

flow_totals as (
    select
        flows.pipeline_id,
        sum(case
            when helpers.is_helper or updates.is_dry_run then 0
            else cast(coalesce(flows.rows_output, 0) + coalesce(flows.rows_upserted, 0) + coalesce(flows.rows_deleted, 0) as decimal(38, 0))
        end) as row_count
    from {{ lakeflow_monitor.upstream('int_lakeflow__flow_facts') }} as flows
    left join {{ update_facts }} as updates on flows.pipeline_id = updates.pipeline_id and flows.update_key = updates.update_key
    left join {{ lakeflow_monitor.upstream('int_lakeflow__connect_flows') }} as helpers
        on flows.pipeline_id = helpers.pipeline_id and flows.flow_key = helpers.flow_key
    where flows.update_key != '' and not flows.is_after_clock
    group by flows.pipeline_id
)

select
    flow_totals.pipeline_id,
    flow_totals.row_count as flow_row_count,
    summary_totals.row_count as summary_row_count,
    'updates have the rows of their flows' as failed_check
from flow_totals
left join summary_totals on flow_totals.pipeline_id = summary_totals.pipeline_id
where flow_totals.row_count != coalesce(summary_totals.row_count, 0)
