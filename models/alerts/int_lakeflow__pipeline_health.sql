-- One row per pipeline: the health that its worst fault gives it, and why.
with faults as (
    select
        pipeline_id,
        rule,
        subject,
        since,
        health,
        health_rank,
        health_reason,
        case when impairs = 'table' then table_name end as faulty_table
    from {{ ref('int_lakeflow__faults') }}
    where health is not null
),

worst_faults as (
    select * from faults
    qualify row_number() over (
        partition by pipeline_id order by health_rank asc, faulty_table asc, since desc, rule desc, subject asc, health_reason asc
    ) = 1
),

table_counts as (
    select
        pipeline_id,
        count(distinct faulty_table) as table_count
    from faults
    group by pipeline_id
)

select
    pipelines.pipeline_id,
    case
        when pipelines.coverage != 'read' then 'unmonitored'
        when pipelines.superseded_by is not null or pipelines.deleted_at is not null then 'healthy'
        when worst.health is not null then worst.health
        when statuses.update_id is null or statuses.missing_signal is not null then 'unknown'
        else 'healthy'
    end as health,
    case
        when pipelines.coverage = 'excluded' then 'It is in lakeflow_exclude_pipelines.'
        when pipelines.coverage = 'removed' then 'No source in lakeflow_sources brings it any more.'
        when pipelines.coverage != 'read'
            then concat_ws(' ', 'Source ' || pipelines.source_name || ' is ' || pipelines.coverage || '.', pipelines.source_reason)
        when pipelines.superseded_by is not null then 'It is retired: ' || pipelines.superseded_by || ' has taken its name.'
        when pipelines.deleted_at is not null
            then 'It is retired: it was deleted at ' || {{ lakeflow_monitor.time_text('pipelines.deleted_at') }} || '.'
        when worst.faulty_table is not null and table_counts.table_count > 1
            then cast(table_counts.table_count as string) || ' tables have a fault. ' || worst.health_reason
        when worst.health is not null then worst.health_reason
        when statuses.missing_signal is not null then statuses.missing_signal
        when statuses.update_id is null then 'It has had no real update yet.'
        when pipelines.is_retired then 'It is retired.'
        when pipelines.is_gateway and not pipelines.has_progress_events then 'Running. Progress events are off, so no stall can be seen.'
        when statuses.is_live then 'An update is under way.'
        else 'The last update is ' || statuses.run_status || coalesce(' (' || statuses.cancellation_cause || ')', '') || '.'
    end as health_reason
from {{ ref('int_lakeflow__pipelines') }} as pipelines
inner join {{ ref('int_lakeflow__pipeline_status') }} as statuses on pipelines.pipeline_id = statuses.pipeline_id
left join worst_faults as worst on pipelines.pipeline_id = worst.pipeline_id
left join table_counts on pipelines.pipeline_id = table_counts.pipeline_id
