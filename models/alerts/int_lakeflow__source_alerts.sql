-- One row per unreadable source, and one for the monitor itself, dated to when it will be stale.
{{ config(materialized='ephemeral') }}

with sources as (
    select
        sources.source_name,
        sources.found_by,
        sources.reason,
        sources.status_since,
        count(pipelines.pipeline_id) as pipeline_count,
        min(pipelines.pipeline_id) as first_pipeline_id,
        coalesce(bool_or(lower(pipelines.tier) = {{ lakeflow_monitor.literal(lakeflow_monitor.setting('top_tier') | lower) }}), false)
            as is_top_tier
    from {{ ref('source_status') }} as sources
    left join {{ ref('int_lakeflow__pipelines') }} as pipelines
        on sources.source_name = pipelines.source_name and pipelines.coverage = 'unreadable'
    where sources.status = 'unreadable'
    group by sources.source_name, sources.found_by, sources.reason, sources.status_since
    having count(pipelines.pipeline_id) = 0 or not bool_and(pipelines.is_retired)
),

-- A grant lost on a schema takes all its discovered logs at once, and is one cause.
causes as (
    select
        coalesce(found_by, source_name) as entry_name,
        min(source_name || ' cannot be read. ' || reason) as reason,
        min(status_since) as status_since,
        count(*) as source_count,
        sum(pipeline_count) as pipeline_count,
        min(first_pipeline_id) as first_pipeline_id,
        bool_or(is_top_tier) as is_top_tier
    from sources
    group by coalesce(found_by, source_name)
)

select
    {{ lakeflow_monitor.alert_columns(
        rule="'source_unreadable'",
        severity=lakeflow_monitor.page_unless('not is_top_tier'),
        pipeline_id='case when pipeline_count = 1 then first_pipeline_id end',
        subject='entry_name',
        since='status_since',
        reason="'Source ' || reason || case when source_count > 1
            then ' Nor can ' || cast(source_count - 1 as string) || ' more of ' || entry_name || '.' else '' end",
        observed='pipeline_count', threshold='null', unit='pipelines',
    ) }}
from causes

union all

select
    {{ lakeflow_monitor.alert_columns(
        rule="'monitor_stale'",
        severity="'page'",
        pipeline_id='null',
        since=lakeflow_monitor.add_seconds('max(last_read_at)', lakeflow_monitor.setting('stale_minutes') * 60),
        reason="'The monitor has stopped building, so the other alerts are out of date. Check its job.'",
        observed='null', threshold=lakeflow_monitor.setting('stale_minutes') * 60, unit='seconds',
    ) }}
from {{ ref('source_status') }}
