-- One row per pipeline that has missed its declared schedule or interval.
with with_broken_tables as (
    select distinct pipeline_id from {{ ref('int_lakeflow__table_status') }}
    where is_broken
),

-- To cancel a run that has paged, and start another, is to work on that page. It stays open until the next run ends.
being_rerun as (
    select opened.pipeline_id
    from {{ ref('int_lakeflow__open_alerts') }} as opened
    inner join {{ ref('int_lakeflow__pipeline_status') }} as statuses on opened.pipeline_id = statuses.pipeline_id
    where
        opened.rule = 'stuck' and (opened.severity = 'page' or opened.caused_by is not null)
        and statuses.is_live and statuses.is_continuous is not true
)

select
    'overdue' as rule,
    promises.severity,
    promises.pipeline_id not in (select being_rerun.pipeline_id from being_rerun) as may_alert,
    'pipeline' as impairs,
    4 as cause_rank,
    true as is_silence,
    true as may_follow_upstream,
    cast(null as string) as failure_key,
    'overdue' as health,
    4 as health_rank,
    promises.overdue_reason as health_reason,
    case
        when pipelines.first_event_at is null
            then 'Check its name in the settings, and that a source brings its log. If both are right, start its job.'
        when promises.kind = 'silence' and pipelines.is_gateway
            then 'Check that the gateway can reach its database, and restart it if it stays silent.'
        when promises.kind = 'silence'
            then 'Check whether its source is sending data. If it is, stop the pipeline and start it again, without a full refresh.'
        when statuses.is_working then 'Let the run that is at work finish, and tell its readers that the data is late.'
        when statuses.is_live and statuses.clears_tables then 'Let its full refresh finish if it can: stopping it can leave tables empty.'
        when statuses.is_live then 'Open the update that is under way, and see what it waits for. Stop it only if it gets nowhere.'
        when statuses.is_paused
            then 'Ask whoever paused its job whether it may run, then resume it and start a run. If the pause must last, snooze this.'
        when statuses.run_status = 'CANCELED' then 'See what canceled its last update, such as the timeout of its job. Then start another.'
        else 'See in the runs of its job why it did not start, such as a task that failed before it. Then start an update.'
    end || {{ lakeflow_monitor.retention_warning('pipelines.is_gateway') }} as first_step,
    promises.pipeline_id,
    cast(null as string) as table_name,
    '' as subject,
    cast(null as string) as update_id,
    promises.overdue_at as since,
    promises.overdue_reason as reason,
    promises.waited_seconds as observed_value,
    promises.allowed_seconds as threshold,
    'seconds' as unit
from {{ ref('int_lakeflow__pipeline_deadlines') }} as promises
left join {{ ref('int_lakeflow__pipelines') }} as pipelines on promises.pipeline_id = pipelines.pipeline_id
left join {{ ref('int_lakeflow__pipeline_status') }} as statuses on promises.pipeline_id = statuses.pipeline_id
left join with_broken_tables on promises.pipeline_id = with_broken_tables.pipeline_id
where
    promises.is_overdue and promises.kind != 'inferred'
    -- A failed table has its own alert, which explains why a stream is silent.
    and not (promises.kind = 'silence' and with_broken_tables.pipeline_id is not null)
