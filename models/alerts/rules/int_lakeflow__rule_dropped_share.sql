-- One row per table whose expectations dropped more of its recent rows than its limit allows.
with drops as (
    select
        tables.pipeline_id,
        tables.table_name,
        tables.max_dropped_share,
        pipelines.promise_severity,
        min(hours.event_hour) filter (where hours.rows_dropped > 0) as first_drop_at,
        sum(cast(hours.rows_dropped as double)) / nullif(sum(cast(
            coalesce(hours.rows_dropped, 0) + coalesce(hours.rows_output, 0)
            + coalesce(hours.rows_upserted, 0) + coalesce(hours.rows_deleted, 0) as double
        )), 0) as dropped_share
    from {{ ref('int_lakeflow__tables') }} as tables
    inner join {{ ref('int_lakeflow__pipeline_status') }} as pipelines on tables.pipeline_id = pipelines.pipeline_id
    inner join {{ ref('int_lakeflow__flows') }} as flows
        on tables.pipeline_id = flows.pipeline_id and tables.table_name = flows.table_name and flows.is_current
    inner join {{ ref('int_lakeflow__flow_hours') }} as hours
        on flows.pipeline_id = hours.pipeline_id and flows.flow_name = hours.flow_key
    left join {{ ref('int_lakeflow__update_facts') }} as updates
        on hours.pipeline_id = updates.pipeline_id and hours.update_key = updates.update_key
    where
        pipelines.is_watched and tables.max_dropped_share is not null and not hours.is_after_clock
        and tables.is_current and flows.is_helper is not true and updates.is_dry_run is not true
        and {{ lakeflow_monitor.seconds_between('hours.event_hour', 'pipelines.observed_until') }}
        < {{ lakeflow_monitor.threshold('dropped_hours') }} * 3600
    group by tables.pipeline_id, tables.table_name, tables.max_dropped_share, pipelines.promise_severity
),

tables as (
    select
        *,
        'Expectations dropped ' || {{ lakeflow_monitor.percent_text('dropped_share') }}
        || ' of its rows in the last {{ lakeflow_monitor.setting('dropped_hours') }} hours.' as reason
    from drops
    where dropped_share > max_dropped_share
)

select
    'dropped_share' as rule,
    promise_severity as severity,
    true as may_alert,
    'table' as impairs,
    cast(null as int) as cause_rank,
    false as is_silence,
    false as may_follow_upstream,
    cast(null as string) as failure_key,
    'degraded' as health,
    9 as health_rank,
    'Table ' || table_name || ' is over its limit. ' || reason as health_reason,
    'Find the failing expectation in expectation_results, and tell the owner of the source.'
    || ' A streaming table does not read dropped rows again, and a full refresh loses any that the source no longer has.' as first_step,
    pipeline_id,
    table_name,
    table_name as subject,
    cast(null as string) as update_id,
    first_drop_at as since,
    reason,
    dropped_share as observed_value,
    max_dropped_share as threshold,
    'share' as unit
from tables
