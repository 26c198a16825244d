-- The rules that rows broke in the updates that reported in the last two days: each pipeline's 20 worst, and the worst first.
with broken_rules as (
    select
        results.pipeline_id,
        results.table_name,
        results.expectation_name,
        max(results.action) as action,
        -- An update is counted whole, and a continuous one may have begun long ago.
        {{ lakeflow_monitor.micros('min(updates.run_start_time)') }} as counted_from_at,
        {{ lakeflow_monitor.total('results.failed_records') }} as failed_records,
        {{ lakeflow_monitor.total('results.passed_records + results.failed_records') }} as checked_records,
        {{ lakeflow_monitor.share('sum(results.failed_records)', 'sum(results.passed_records + results.failed_records)') }} as failure_rate
    from {{ ref('lakeflow_monitor', 'expectation_results') }} as results
    left join {{ ref('lakeflow_monitor', 'events_summary') }} as updates
        on results.pipeline_id = updates.pipeline_id and results.update_id = updates.update_id
    where results.last_report_at > {{ lakeflow_monitor.report_clock(days_back=2) }}
    group by results.pipeline_id, results.table_name, results.expectation_name
    having sum(results.failed_records) > 0
)

select
    *,
    count(*) over (partition by pipeline_id) as rule_count
from broken_rules
qualify row_number() over (partition by pipeline_id order by failure_rate desc nulls last, table_name asc, expectation_name asc) <= 20
order by failure_rate desc nulls last, table_name asc, expectation_name asc
