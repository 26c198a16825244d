-- One row per fault that an outage stands for, with the id that the outage was first given.
{{ config(materialized='table') }}

with candidates as (
    select
        faults.alert_id,
        faults.is_snoozed,
        waves.wave_id,
        waves.storm_ends_at,
        dense_rank() over (partition by waves.wave_id order by faults.pipeline_id) as pipeline_number
    from {{ ref('int_lakeflow__identified_faults') }} as faults
    inner join {{ ref('int_lakeflow__wave_members') }} as waves
        on faults.pipeline_id = waves.pipeline_id and faults.failure_key = waves.failure_key
    where
        faults.is_told
        -- One that fails again after a storm has a fault of its own. The top tier cannot wait for its next run.
        and coalesce(
            faults.last_failed_at <= waves.storm_ends_at
            and (not faults.is_top_tier or faults.is_mended or faults.is_rerunning or faults.observed_until <= waves.storm_ends_at),
            true
        )
),

members as (
    select
        alert_id,
        wave_id,
        {{ lakeflow_monitor.outage_id('wave_id') }} as found_id
    from candidates
    qualify
        -- A rerun mends what a storm has left. The last few of any other wave may need their owners.
        (
            storm_ends_at is not null
            or max(pipeline_number) over (partition by wave_id) >= {{ lakeflow_monitor.threshold('outage_pipelines') }}
        )
        -- Failures that are all within a maintenance window make no outage.
        and not bool_and(is_snoozed) over (partition by wave_id)
),

open_alerts as (
    select * from {{ ref('int_lakeflow__open_alerts') }}
),

open_outages as (
    select alert_id from open_alerts
    where rule = 'outage'
),

-- A late failure can change when a wave began. An outage that shares its members with an open one is still that one.
overlaps_with_open as (
    select
        members.found_id,
        open_alerts.caused_by as given_id,
        count(*) as shared_members
    from members
    inner join open_alerts on members.alert_id = open_alerts.alert_id
    inner join open_outages on open_alerts.caused_by = open_outages.alert_id
    where
        members.found_id not in (select kept.alert_id from open_outages as kept)
        and open_alerts.caused_by not in (select found.found_id from members as found)
    group by members.found_id, open_alerts.caused_by
),

given_ids as (
    select * from overlaps_with_open
    qualify
        row_number() over (partition by found_id order by shared_members desc, given_id asc) = 1
        and row_number() over (partition by given_id order by shared_members desc, found_id asc) = 1
),

outages as (
    select
        members.alert_id as member_id,
        members.wave_id,
        coalesce(given_ids.given_id, members.found_id) as alert_id,
        'outage' as rule,
        cast(null as string) as pipeline_id,
        cast(null as string) as pipeline_name
    from members
    left join given_ids on members.found_id = given_ids.found_id
)

select
    member_id as alert_id,
    outages.alert_id as outage_id,
    wave_id,
    {{ lakeflow_monitor.is_snoozed('outages', ref('lakeflow_monitor', 'alert_snoozes')) }} as is_snoozed
from outages
