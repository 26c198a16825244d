-- One row per fault that stopped a pipeline, and has been mended in the last half day. Those who waited for it may still be behind.
{{ config(materialized='ephemeral') }}

with logged as (
    {{ lakeflow_monitor.stored_rows('int_lakeflow__alert_log', lakeflow_monitor.alert_log_columns()) }}
),

mends as (
    select
        pipeline_id,
        started_at as since,
        resolved_at as mended_at
    from {{ ref('int_lakeflow__failure_causes') }}
    where resolved_at is not null
    union all
    -- Only the log remembers a silence or a gateway's table. What this build is about to close ended when it was last seen, or since.
    select
        logged.pipeline_id,
        logged.since,
        coalesce(logged.closed_at, greatest(logged.seen_at, record.last_success_at)) as mended_at
    from logged
    inner join {{ ref('int_lakeflow__pipelines') }} as pipelines on logged.pipeline_id = pipelines.pipeline_id
    left join {{ ref('int_lakeflow__track_records') }} as record on logged.pipeline_id = record.pipeline_id
    where
        (logged.stops_pipeline or (pipelines.is_gateway and logged.paged_at is not null))
        and coalesce(
            logged.closed_because = 'recovered',
            logged.closed_at is null
            and logged.alert_id not in (select found.alert_id from {{ ref('int_lakeflow__identified_faults') }} as found)
        )
)

select
    mends.pipeline_id,
    coalesce(pipelines.pipeline_name, pipelines.pipeline_id) as pipeline_label,
    mends.since,
    mends.mended_at
from mends
inner join {{ ref('int_lakeflow__pipelines') }} as pipelines on mends.pipeline_id = pipelines.pipeline_id
where
    {{ lakeflow_monitor.seconds_between('mends.mended_at', 'pipelines.observed_until') }} < 43200
    and mends.mended_at <= {{ lakeflow_monitor.wall_clock() }}
