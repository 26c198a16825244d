-- One row per pipeline that a log or a row of the settings names: each setting, from the first row that gives it.
{{ config(materialized='ephemeral') }}

with logs as (
    select * from {{ ref('int_lakeflow__logged_pipelines') }}
),

setting_rows as (
    select * from {{ ref('stg_lakeflow__pipeline_settings') }}
    where pipeline_key is not null and table_name is null and not is_repeat
),

known_pipelines as (
    select
        pipeline_id,
        pipeline_name,
        workspace_id
    from logs
    union all
    select
        concat_ws('@', min(setting_rows.pipeline_key), setting_rows.workspace_id) as pipeline_id,
        min(case when setting_rows.workspace_id is null then setting_rows.pipeline_name else setting_rows.pipeline_key end)
            as pipeline_name,
        setting_rows.workspace_id
    from setting_rows
    left join logs on {{ lakeflow_monitor.names_pipeline('setting_rows', 'logs') }}
    where logs.pipeline_id is null and not setting_rows.is_pattern
    group by lower(setting_rows.pipeline_key), setting_rows.workspace_id
),

matching_rows as (
    select
        pipelines.pipeline_id,
        pipelines.pipeline_name as known_name,
        pipelines.workspace_id as known_workspace_id,
        setting_rows.*,
        {{ lakeflow_monitor.row_rank('setting_rows', 'pipelines') }} as row_rank,
        lower(setting_rows.pipeline_key) = lower(pipelines.pipeline_id) as gives_id,
        setting_rows.schedule is not null or setting_rows.expected_interval_seconds is not null as has_promise
    from known_pipelines as pipelines
    left join setting_rows on {{ lakeflow_monitor.names_pipeline('setting_rows', 'pipelines') }}
)

select
    pipeline_id,
    min(coalesce(known_name, case when gives_id then pipeline_name end)) as pipeline_name,
    min(known_workspace_id) as workspace_id,
    coalesce(bool_or(not is_pattern), false) as is_named,
    coalesce(bool_or(not is_pattern and has_promise), false) as has_own_promise,
    {{ lakeflow_monitor.first_filled('owner') }} as owner,
    {{ lakeflow_monitor.first_filled('tier') }} as tier,
    {{ lakeflow_monitor.first_filled('environment') }} as environment,
    {{ lakeflow_monitor.min_by('schedule', 'case when has_promise then row_rank end') }} as schedule,
    {{ lakeflow_monitor.min_by('expected_interval_seconds', 'case when has_promise then row_rank end') }} as expected_interval_seconds,
    {{ lakeflow_monitor.first_filled('timezone') }} as timezone,
    {{ lakeflow_monitor.first_filled('grace_seconds') }} as grace_seconds,
    {{ lakeflow_monitor.first_filled('is_continuous') }} as is_continuous,
    {{ lakeflow_monitor.first_filled('heartbeat_seconds') }} as heartbeat_seconds,
    {{ lakeflow_monitor.first_filled('paired_gateway') }} as paired_gateway,
    {{ lakeflow_monitor.first_filled('depends_on') }} as depends_on,
    {{ lakeflow_monitor.first_filled('muted_until') }} as muted_until,
    {{ lakeflow_monitor.first_filled('max_dropped_share') }} as max_dropped_share,
    {{ lakeflow_monitor.first_filled('max_lag_seconds') }} as max_lag_seconds,
    {{ lakeflow_monitor.first_filled('anomaly_sensitivity') }} as anomaly_sensitivity,
    -- A row with its id keeps a pipeline watched when its name is retired.
    coalesce({{ lakeflow_monitor.min_by('is_retired', 'case when gives_id or is_retired is not null then row_rank end') }}, false)
        as is_retired
from matching_rows
group by pipeline_id
