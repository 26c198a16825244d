-- The rules that rows broke in each pipeline's last two days of events: its 20 worst, and the worst first.
with broken_rules as (
    select
        results.pipeline_id,
        results.table_name,
        results.expectation_name,
        max(results.action) as action,
        {{ lakeflow_monitor.total('results.failed_records') }} as failed_records,
        {{ lakeflow_monitor.share('sum(results.failed_records)', 'sum(results.passed_records + results.failed_records)') }} as failure_rate
    from {{ ref('lakeflow_monitor', 'expectation_results') }} as results
    inner join {{ ref('lakeflow_monitor', 'run_health') }} as pipelines on results.pipeline_id = pipelines.pipeline_id
    where results.last_report_at > {{ lakeflow_monitor.add_seconds('pipelines.last_event_at', -172800) }}
    group by results.pipeline_id, results.table_name, results.expectation_name
    having sum(results.failed_records) > 0
)

select *
from broken_rules
qualify row_number() over (partition by pipeline_id order by failure_rate desc nulls last, table_name asc, expectation_name asc) <= 20
order by failure_rate desc nulls last, table_name asc, expectation_name asc
