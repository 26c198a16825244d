select
    pipelines.pipeline_name,
    pipelines.owner,
    date_trunc('hour', results.last_report_at) as happened_at,
    results.table_name,
    results.expectation_name,
    results.action,
    results.failed_records,
    results.failure_rate
from expectation_results as results
inner join run_health as pipelines on results.pipeline_id = pipelines.pipeline_id
where results.failed_records > 0 and results.last_report_at >= current_timestamp() - interval 30 days
order by results.last_report_at desc
