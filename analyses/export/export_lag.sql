-- One row per table of a pipeline in use that reports a backlog or a latency: its latest reading.
with gauges as (
    select
        lags.pipeline_id || ' ' || lags.table_name as row_key,
        lags.pipeline_id,
        pipelines.pipeline_name,
        pipelines.owner,
        lags.table_name,
        lags.backlog_bytes,
        lags.backlog_records,
        lags.backlog_files,
        lags.backlog_seconds,
        lags.latency_seconds
    from {{ ref('lakeflow_monitor', 'table_lag') }} as lags
    inner join {{ ref('lakeflow_monitor', 'run_health') }} as pipelines on lags.pipeline_id = pipelines.pipeline_id
    where not pipelines.is_retired
)

select * from gauges
{{ lakeflow_monitor.export_page(page | default(none)) }}
