-- One row per top-tier pipeline whose loads have come up empty, where they always had rows.
with streaks as (
    select
        pipeline_id,
        min(started_at) as known_since,
        min(started_at) filter (where is_empty) as empty_since,
        min(ended_at) filter (where is_empty) as found_at,
        max(observed_until) as observed_until,
        max(last_rows_at) as last_rows_at,
        max_by(update_id, started_at) as update_id,
        count(*) filter (where is_empty) as empty_count,
        count(*) filter (where not is_empty) as full_count
    from {{ ref('int_lakeflow__loads') }}
    group by pipeline_id
),

empty_loads as (
    select
        *,
        'Its load at ' || {{ lakeflow_monitor.time_text('empty_since') }} || ' completed with no rows, and none have come since.'
        || ' Each of the ' || cast(full_count as string) || ' loads before it had some.' as reason
    from streaks
    where
        empty_since > last_rows_at and full_count >= {{ lakeflow_monitor.threshold('inferred_runs') }}
        -- A week holds the nights and the weekend on which a load may be empty by right.
        and {{ lakeflow_monitor.seconds_between('known_since', 'empty_since') }} >= 167 * 3600
        -- The last counts of an update can arrive after its ending.
        and {{ lakeflow_monitor.seconds_between('found_at', 'observed_until') }} >= 300
)

select
    'empty_load' as rule,
    'page' as severity,
    true as may_alert,
    'pipeline' as impairs,
    8 as cause_rank,
    false as is_silence,
    true as may_follow_upstream,
    cast(null as string) as failure_key,
    'degraded' as health,
    5 as health_rank,
    reason as health_reason,
    'Check that its source has delivered. Once the data is there, run it again.' as first_step,
    pipeline_id,
    cast(null as string) as table_name,
    '' as subject,
    update_id,
    empty_since as since,
    reason,
    empty_count as observed_value,
    1 as threshold,
    'empty loads' as unit
from empty_loads
