-- One row per pipeline and table that a row of the settings names: its own promise and limits, and whether it is retired.
{{ config(materialized='table') }}

with pipeline_rows as (
    select
        pipelines.pipeline_id,
        setting_rows.*,
        {{ lakeflow_monitor.row_rank('setting_rows', 'pipelines') }} as row_rank,
        setting_rows.schedule is not null or setting_rows.expected_interval_seconds is not null as has_promise
    from {{ ref('stg_lakeflow__pipeline_settings') }} as setting_rows
    inner join {{ ref('int_lakeflow__pipelines') }} as pipelines on {{ lakeflow_monitor.names_pipeline('setting_rows', 'pipelines') }}
    where setting_rows.table_name is not null and not setting_rows.is_repeat
),

tables as (
    select distinct
        pipeline_id,
        table_name
    from {{ ref('int_lakeflow__flows') }}
    where pipeline_id in (select pipeline_rows.pipeline_id from pipeline_rows)
)

select
    tables.pipeline_id,
    tables.table_name,
    {{ lakeflow_monitor.min_by('schedule', 'case when has_promise then row_rank end') }} as schedule,
    {{ lakeflow_monitor.min_by('expected_interval_seconds', 'case when has_promise then row_rank end') }} as expected_interval_seconds,
    {{ lakeflow_monitor.first_filled('timezone') }} as timezone,
    {{ lakeflow_monitor.first_filled('grace_seconds') }} as grace_seconds,
    {{ lakeflow_monitor.first_filled('max_dropped_share') }} as max_dropped_share,
    {{ lakeflow_monitor.first_filled('max_lag_seconds') }} as max_lag_seconds,
    {{ lakeflow_monitor.first_filled('is_retired') }} as is_retired,
    {{ lakeflow_monitor.first_filled('anomaly_sensitivity') }} as anomaly_sensitivity
from tables
inner join pipeline_rows
    on tables.pipeline_id = pipeline_rows.pipeline_id and {{ lakeflow_monitor.names_table('pipeline_rows', 'tables.table_name') }}
group by tables.pipeline_id, tables.table_name
