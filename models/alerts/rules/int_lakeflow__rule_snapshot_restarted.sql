-- One row per snapshot under way that is not its table's first attempt, though the log may have begun after that one.
select
    'snapshot_restarted' as rule,
    'ticket' as severity,
    true as may_alert,
    'nothing' as impairs,
    cast(null as int) as cause_rank,
    false as is_silence,
    false as may_follow_upstream,
    cast(null as string) as failure_key,
    cast(null as string) as health,
    cast(null as int) as health_rank,
    cast(null as string) as health_reason,
    'See in user_actions whether someone asked for it. Until it is done, hold back deploys and restarts of the gateway,'
    || ' since each can start it over.' as first_step,
    tables.pipeline_id,
    tables.table_name,
    tables.table_name as subject,
    cast(null as string) as update_id,
    snapshots.snapshot_started_at as since,
    case
        when snapshots.snapshot_attempts = 1 then 'Its changes were being captured, and it has started a new snapshot.'
        else 'Its snapshot started over, and is on attempt ' || cast(snapshots.snapshot_attempts as string) || '.'
    end as reason,
    greatest(snapshots.snapshot_attempts, 2) as observed_value,
    1 as threshold,
    'attempts' as unit
from {{ ref('int_lakeflow__snapshots') }} as snapshots
inner join {{ ref('int_lakeflow__table_status') }} as tables
    on snapshots.pipeline_id = tables.pipeline_id and snapshots.table_name = tables.table_name
where
    tables.is_watched and tables.phase = 'snapshot' and tables.status in ('active', 'idle')
    and (snapshots.snapshot_attempts > 1 or snapshots.follows_cdc) and not snapshots.is_complete
