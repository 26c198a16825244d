-- One row per fault that needs no page of its own: the fault that explains it, and how.
-- Only a page explains, and only what has a higher number. So every chain of causes ends: in a page, or in a reprieve,
-- whose cause is over and may have no open alert.
{{ config(materialized='table') }}

with faults as (
    select
        faults.*,
        members.outage_id,
        coalesce(faults.pipeline_name, faults.pipeline_id) as pipeline_label
    from {{ ref('int_lakeflow__identified_faults') }} as faults
    left join {{ ref('int_lakeflow__outage_members') }} as members on faults.alert_id = members.alert_id
),

awaited_faults as (
    select
        effects.alert_id,
        causes.alert_id as cause_id,
        causes.fault_number as cause_number,
        'It follows ' || causes.rule || case waits.link
            when 'itself' then coalesce(' of ' || causes.table_name, '')
            when 'job' then ' on ' || causes.pipeline_label || ', in the same job'
            else ' on ' || causes.pipeline_label || ', upstream'
        end || '.' as cause_text,
        case when waits.link = 'job' then 2 else 1 end as precedence
    from faults as effects
    inner join {{ ref('int_lakeflow__waits') }} as waits on effects.pipeline_id = waits.pipeline_id
    inner join faults as causes on waits.awaited_id = causes.pipeline_id
    where {{ lakeflow_monitor.can_explain('causes', 'effects', 'waits.link') }}
),

like_faults as (
    select
        effects.alert_id,
        causes.alert_id as cause_id,
        causes.fault_number as cause_number,
        'It has the same error as '
        || coalesce(case when causes.pipeline_id = effects.pipeline_id then causes.table_name end, causes.pipeline_label)
        || '.' as cause_text
    from faults as effects
    inner join faults as causes
        on effects.error_key = causes.error_key and coalesce(effects.root_cause_class = causes.root_cause_class, true)
    where
        (effects.pipeline_id = causes.pipeline_id or lower(effects.owner) = lower(causes.owner))
        and abs({{ lakeflow_monitor.seconds_between('causes.since', 'effects.since') }})
        < {{ lakeflow_monitor.threshold('same_error_hours') }} * 3600
        and causes.is_told and causes.fault_number < effects.fault_number and not effects.has_paged
        -- A page that was snoozed from the start has told nobody of the error, and one whose pipeline is well again stands for nothing.
        and (causes.has_paged or not causes.is_snoozed) and not causes.is_mended
        and causes.outage_id is null and effects.outage_id is null
        and coalesce(
            causes.tier_rank <= effects.tier_rank, causes.is_top_tier or effects.tier is null or lower(causes.tier) = lower(effects.tier)
        )
),

candidates as (
    select
        alert_id,
        cause_id,
        cause_number,
        cause_text,
        precedence,
        true as is_wait
    from awaited_faults
    union all
    -- The hours count from the first page, so that a chain of like failures cannot stretch them.
    select
        alert_id,
        cause_id,
        cause_number,
        cause_text,
        3 as precedence,
        false as is_wait
    from like_faults
    where cause_id not in (select followers.alert_id from like_faults as followers)
    union all
    select
        alert_id,
        outage_id as cause_id,
        0 as cause_number,
        'It is part of an outage.' as cause_text,
        4 as precedence,
        false as is_wait
    from faults
    where outage_id is not null
    union all
    select
        alert_id,
        cause_id,
        0 as cause_number,
        cause_text,
        5 as precedence,
        false as is_wait
    from {{ ref('int_lakeflow__reprieves') }}
)

select
    alert_id,
    cause_id,
    cause_text,
    is_wait,
    precedence = 5 as is_cause_over
from candidates
qualify row_number() over (partition by alert_id order by precedence, cause_number, cause_text) = 1
