-- One row per failure that is part of a wave: a storm, or enough pipelines that fail with one error, each soon after the last.
{{ config(materialized='table') }}

with failures_with_storms as (
    select
        failures.*,
        storms.from_second,
        coalesce(lower(failures.owner), failures.pipeline_id) as party,
        coalesce(case when failures.is_of_platform then failures.category end, failures.root_cause_class, failures.error_key) as error_kind
    from {{ ref('int_lakeflow__failure_causes') }} as failures
    left join {{ ref('int_lakeflow__storms') }} as storms
        on
            not failures.is_own
            and {{ lakeflow_monitor.epoch_seconds('failures.started_at') }} between storms.from_second and storms.until_second
    where failures.is_urgent
    qualify row_number() over (partition by failures.pipeline_id, failures.failure_key order by storms.from_second asc nulls last) = 1
),

failures_with_likes as (
    select
        *,
        min(party) over (partition by from_second, error_kind) != max(party) over (partition by from_second, error_kind) as is_shared
    from failures_with_storms
),

-- A kind of error that only one owner has merely falls into a storm, unless the storm is made of such errors.
failures as (
    select
        *,
        case
            when
                is_shared
                or count(case when is_shared then 1 end) over (partition by from_second)
                < {{ lakeflow_monitor.threshold('outage_pipelines') }}
                then from_second
        end as storm_second
    from failures_with_likes
),

failures_in_order as (
    select
        *,
        lag(started_at) over (partition by first_error_key order by started_at, pipeline_id, failure_key) as previous_at
    from failures
),

-- A wave goes by its first failure, whether or not that is still open, so that it keeps its id as pipelines recover.
chains as (
    select
        *,
        max(case
            when
                {{ lakeflow_monitor.seconds_between('previous_at', 'started_at') }}
                <= {{ lakeflow_monitor.threshold('outage_minutes') }} * 60
                then null
            else started_at
        end) over (partition by first_error_key order by started_at, pipeline_id, failure_key) as chain_started_at
    from failures_in_order
),

-- A pipeline that goes on to fail for another reason leaves its chain. If they all do, they stay together.
waves as (
    select
        *,
        md5(coalesce(
            'storm|' || cast(storm_second as string),
            first_error_key || error_key || cast({{ lakeflow_monitor.micros('chain_started_at') }} as string)
        )) as wave_id
    from chains
),

waves_by_pipeline as (
    select
        *,
        max(last_failed_at) over (partition by wave_id, pipeline_id) as pipeline_failed_at
    from waves
    where wave_id is not null
),

ranked_waves as (
    select
        *,
        dense_rank() over (partition by wave_id order by pipeline_failed_at desc, pipeline_id asc) as recency
    from waves_by_pipeline
),

dated_waves as (
    select
        *,
        max(case when recency >= {{ lakeflow_monitor.threshold('outage_pipelines') }} then pipeline_failed_at end)
            over (partition by wave_id) as crowded_at
    from ranked_waves
)

select
    pipeline_id,
    failure_key,
    wave_id,
    -- A storm lasts until an hour has passed in which too few of its pipelines failed.
    case
        when storm_second is not null then {{ lakeflow_monitor.add_seconds('crowded_at', lakeflow_monitor.setting('storm_minutes') * 60) }}
    end as storm_ends_at
from dated_waves
where crowded_at is not null
