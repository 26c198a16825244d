-- One row per table whose expectations dropped more of the last day's rows than its limit allows.
with drops as (
    select
        pipelines.pipeline_id,
        flows.table_name,
        pipelines.fault_severity,
        pipelines.max_dropped_share,
        min(hours.event_hour) filter (where hours.rows_dropped > 0) as first_drop_at,
        sum(cast(hours.rows_dropped as double)) / nullif(sum(cast(
            coalesce(hours.rows_dropped, 0) + coalesce(hours.rows_output, 0)
            + coalesce(hours.rows_upserted, 0) + coalesce(hours.rows_deleted, 0) as double
        )), 0) as dropped_share
    from {{ ref('int_lakeflow__pipeline_status') }} as pipelines
    inner join {{ ref('int_lakeflow__flows') }} as flows on pipelines.pipeline_id = flows.pipeline_id and flows.is_current
    inner join {{ ref('int_lakeflow__flow_hours') }} as hours
        on flows.pipeline_id = hours.pipeline_id and flows.flow_name = hours.flow_key
    where
        pipelines.is_watched and pipelines.max_dropped_share is not null and not hours.is_after_clock
        and hours.event_hour > {{ lakeflow_monitor.add_seconds('pipelines.observed_until', -86400) }}
    group by pipelines.pipeline_id, flows.table_name, pipelines.fault_severity, pipelines.max_dropped_share
)

select
    'dropped_share' as rule,
    fault_severity as severity,
    pipeline_id,
    table_name,
    table_name as subject,
    cast(null as string) as update_id,
    first_drop_at as since,
    'Expectations dropped ' || cast(cast(dropped_share * 100 as decimal(4, 1)) as string) || '% of its rows in the last 24 hours.'
        as reason,
    dropped_share as observed_value,
    max_dropped_share as threshold,
    'share' as unit,
    false as is_silence
from drops
where dropped_share > max_dropped_share
