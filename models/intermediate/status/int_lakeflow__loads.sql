-- One row per whole, unattended, completed update of a top-tier pipeline, from a month before it last moved rows: was it empty?
{{ config(materialized='ephemeral') }}

with pipelines as (
    select * from {{ ref('int_lakeflow__pipelines') }}
    where is_top_tier and coverage = 'read' and anomaly_sensitivity > 0
),

-- A view over an empty load is refreshed all the same, so views count only in a pipeline that has nothing else.
runs as (
    select
        pipeline_id,
        update_key,
        coalesce(bool_or(last_change_at is not null) filter (where phase != 'batch'), bool_or(last_change_at is not null)) as has_rows
    from {{ ref('int_lakeflow__flow_runs') }}
    where table_name is not null and pipeline_id in (select pipelines.pipeline_id from pipelines)
    group by pipeline_id, update_key
),

-- The attempts before a success belong to its load, and so does a person's run just ahead of it.
updates as (
    select
        updates.pipeline_id,
        updates.update_id,
        updates.started_at,
        updates.ended_at,
        pipelines.observed_until,
        updates.outcome = 'COMPLETED' and not updates.is_partial and not updates.is_attended and runs.has_rows is not null as is_load,
        max(case when runs.has_rows then updates.started_at end) over (partition by updates.pipeline_id order by updates.update_number)
            as rows_at,
        max(case when runs.has_rows then updates.started_at end) over (partition by updates.pipeline_id) as last_rows_at
    from {{ ref('int_lakeflow__updates') }} as updates
    inner join pipelines on updates.pipeline_id = pipelines.pipeline_id
    left join runs on updates.pipeline_id = runs.pipeline_id and updates.update_id = runs.update_key
    where updates.counts_for_health and not updates.is_continuous
),

loads as (
    select
        *,
        {{ lakeflow_monitor.seconds_between('lag(started_at) over (partition by pipeline_id order by started_at)', 'started_at') }}
            as gap_seconds
    from updates
    where
        is_load
        and {{ lakeflow_monitor.seconds_between('started_at', 'last_rows_at') }} <= {{ lakeflow_monitor.threshold('history_days') }} * 86400
)

select
    pipeline_id,
    update_id,
    started_at,
    ended_at,
    observed_until,
    last_rows_at,
    -- A rerun soon after a load finds nothing left to read.
    coalesce(
        {{ lakeflow_monitor.seconds_between('rows_at', 'started_at') }}
        > {{ lakeflow_monitor.moving_median('gap_seconds') }} over (partition by pipeline_id) / 2,
        true
    ) as is_empty
from loads
