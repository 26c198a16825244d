-- One row per system table that can be read, and whose steady feed has stopped.
with late_feeds as (
    select
        source_name,
        max(feed_newest_at) as newest_at,
        max(feed_missed_limit_seconds) as limit_seconds,
        max({{ lakeflow_monitor.seconds_between('feed_newest_at', 'read_at') }}) as silent_seconds,
        count(*) as pipeline_count
    from {{ ref('int_lakeflow__pipelines') }}
    where feed_missed_limit_seconds is not null and not is_retired
    group by source_name
)

select
    'source_late' as rule,
    'page' as severity,
    true as may_alert,
    'monitor' as impairs,
    cast(null as int) as cause_rank,
    true as is_silence,
    false as may_follow_upstream,
    cast(null as string) as failure_key,
    cast(null as string) as health,
    cast(null as int) as health_rank,
    cast(null as string) as health_reason,
    'Open a busy pipeline. If it has newer events, only the feed is late, so check the status page of Databricks.' as first_step,
    cast(null as string) as pipeline_id,
    cast(null as string) as table_name,
    source_name as subject,
    cast(null as string) as update_id,
    {{ lakeflow_monitor.add_seconds('newest_at', 'limit_seconds') }} as since,
    'Source ' || source_name || ' has no event after ' || {{ lakeflow_monitor.time_text('newest_at') }}
    || '. Its feed has stopped, or all its pipelines have. The verdicts on ' || cast(pipeline_count as string)
    || ' pipeline(s) stay as they were.' as reason,
    silent_seconds as observed_value,
    limit_seconds as threshold,
    'seconds' as unit
from late_feeds
