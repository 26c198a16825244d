-- One row per entry of lakeflow_sources with a source that cannot be read.
with sources as (
    select
        sources.source_name,
        sources.found_by,
        sources.reason,
        sources.status_since,
        count(pipelines.pipeline_id) as pipeline_count,
        min(pipelines.pipeline_id) as first_pipeline_id,
        bool_or(pipelines.is_top_tier and pipelines.may_page) as is_top_tier
    from {{ ref('int_lakeflow__collection_state') }} as sources
    left join {{ ref('int_lakeflow__pipelines') }} as pipelines
        on sources.source_name = pipelines.source_name and pipelines.coverage = 'unreadable'
    where sources.status = 'unreadable'
    group by sources.source_name, sources.found_by, sources.reason, sources.status_since
    having count(pipelines.pipeline_id) = 0 or not bool_and(pipelines.is_retired)
),

-- A grant lost on a schema takes all its discovered logs at once, and is one cause.
entries as (
    select
        coalesce(found_by, source_name) as entry_name,
        min(source_name || ' cannot be read. ' || reason) as first_reason,
        min(status_since) as status_since,
        count(*) as source_count,
        sum(pipeline_count) as pipeline_count,
        min(first_pipeline_id) as first_pipeline_id,
        bool_or(is_top_tier) as is_top_tier
    from sources
    group by coalesce(found_by, source_name)
)

select
    'source_unreadable' as rule,
    case when is_top_tier then 'page' else 'ticket' end as severity,
    true as may_alert,
    'monitor' as impairs,
    cast(null as int) as cause_rank,
    false as is_silence,
    false as may_follow_upstream,
    cast(null as string) as failure_key,
    cast(null as string) as health,
    cast(null as int) as health_rank,
    cast(null as string) as health_reason,
    'Restore the grant, table or path that the reason names, and try it with dbt run-operation check_sources.'
    || ' Never drop or recreate the event log of a pipeline.' as first_step,
    case when pipeline_count = 1 then first_pipeline_id end as pipeline_id,
    cast(null as string) as table_name,
    entry_name as subject,
    cast(null as string) as update_id,
    status_since as since,
    'Source ' || first_reason
    || case when source_count > 1 then ' Nor can ' || cast(source_count - 1 as string) || ' more of ' || entry_name || '.' else '' end
        as reason,
    pipeline_count as observed_value,
    cast(null as double) as threshold,
    'pipelines' as unit
from entries
