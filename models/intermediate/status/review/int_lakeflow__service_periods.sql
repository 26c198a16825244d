-- One row per pipeline that has logged: from when until when it answers for its service.
-- Times are whole seconds since the epoch, here and in the models that read this one.
{% set days = [lakeflow_monitor.setting('service_level_days') | int, 366] | min %}

with runs as (
    select
        pipeline_id,
        min(started_at) as first_started_at,
        max(started_at) as last_started_at,
        min(succeeded_at) as first_success_at
    from {{ ref('int_lakeflow__updates') }}
    where counts_for_health
    group by pipeline_id
),

pipelines as (
    select
        pipelines.*,
        statuses.is_development,
        statuses.promises_heartbeats,
        statuses.heartbeat_seconds,
        statuses.silence_limit_seconds,
        coalesce(runs.first_started_at, pipelines.first_event_at) as in_use_from,
        coalesce(runs.last_started_at, pipelines.first_event_at) as last_used_at,
        runs.first_success_at
    from {{ ref('int_lakeflow__pipelines') }} as pipelines
    inner join {{ ref('int_lakeflow__pipeline_status') }} as statuses on pipelines.pipeline_id = statuses.pipeline_id
    left join runs on pipelines.pipeline_id = runs.pipeline_id
    where pipelines.first_event_at is not null and pipelines.coverage != 'excluded'
),

-- superseded_by is the newest id of a name. After several redeploys, each id hands over to the one that came next.
handovers as (
    select
        older.pipeline_id,
        newer.pipeline_id as successor_id,
        newer.in_use_from as handed_over_at,
        newer.first_success_at as successor_success_at
    from pipelines as older
    inner join pipelines as newer on older.superseded_by = coalesce(newer.superseded_by, newer.pipeline_id)
    where newer.in_use_from > older.last_used_at and (older.is_development or not newer.is_development)
    qualify row_number() over (partition by older.pipeline_id order by newer.in_use_from, newer.pipeline_id) = 1
),

successors as (
    select distinct successor_id from handovers
),

lives as (
    select
        pipelines.*,
        handovers.successor_id,
        handovers.successor_success_at,
        coalesce(handovers.handed_over_at <= coalesce(pipelines.deleted_at, handovers.handed_over_at), false) as has_handed_over,
        case when successors.successor_id is null then pipelines.first_event_at else pipelines.in_use_from end as began_at,
        least(
            pipelines.observed_until,
            coalesce(
                least(handovers.handed_over_at, pipelines.deleted_at),
                -- The settings do not say when a pipeline was retired.
                case when pipelines.is_retired then pipelines.last_event_at end,
                -- An abandoned pipeline stops counting when it stops paging.
                case
                    when pipelines.is_dormant and pipelines.job_id is null
                        then {{ lakeflow_monitor.add_seconds('pipelines.last_event_at', lakeflow_monitor.setting('dormant_days') * 86400) }}
                end
            )
        ) as finished_at
    from pipelines
    left join handovers on pipelines.pipeline_id = handovers.pipeline_id
    left join successors on pipelines.pipeline_id = successors.successor_id
),

periods as (
    select
        lives.pipeline_id,
        lives.pipeline_name,
        lives.owner,
        lives.tier,
        lives.workspace_id,
        lives.environment,
        lives.is_production,
        lives.successor_id,
        lives.is_continuous,
        lives.promises_heartbeats,
        lives.heartbeat_seconds,
        least(
            case when promises.kind = 'silence' then promises.limit_seconds end,
            case when lives.promises_heartbeats then lives.silence_limit_seconds end
        ) as silence_limit_seconds,
        {{ lakeflow_monitor.epoch_seconds('lives.began_at') }} as began_second,
        greatest(
            {{ lakeflow_monitor.epoch_seconds('lives.began_at') }},
            (cast(floor({{ lakeflow_monitor.epoch_seconds('lives.observed_until') }} / 86400) as bigint) - {{ days }}) * 86400
        ) as from_second,
        {{ lakeflow_monitor.epoch_seconds('lives.finished_at') }} as until_second,
        {{ lakeflow_monitor.epoch_seconds('case when lives.has_handed_over then lives.observed_until else lives.finished_at end') }}
            as judged_second,
        {{ lakeflow_monitor.epoch_seconds('lives.successor_success_at') }} as successor_success_second
    from lives
    left join {{ ref('int_lakeflow__promises') }} as promises on lives.pipeline_id = promises.pipeline_id and promises.table_name is null
)

select * from periods
where from_second < until_second
