-- One row per explained fault: the page at the end of its chain of causes, which after a reprieve has closed or never opened.
{{ config(materialized='table') }}

with faults as (
    select * from {{ ref('int_lakeflow__identified_faults') }}
),

explanations as (
    select * from {{ ref('int_lakeflow__explanations') }}
),

-- The longest chain leads from a reader to an ingestion pipeline, its gateway's table, the first such table, and an outage.
chains as (
    select
        step_1.alert_id,
        step_1.cause_id,
        step_1.cause_text,
        step_1.is_wait,
        coalesce(step_4.cause_id, step_3.cause_id, step_2.cause_id, step_1.cause_id) as root_id
    from explanations as step_1
    left join explanations as step_2 on step_1.cause_id = step_2.alert_id and not step_1.is_cause_over
    left join explanations as step_3 on step_2.cause_id = step_3.alert_id and not step_2.is_cause_over
    left join explanations as step_4 on step_3.cause_id = step_4.alert_id and not step_3.is_cause_over
),

snoozed_outages as (
    select distinct outage_id from {{ ref('int_lakeflow__outage_members') }}
    where is_snoozed
),

-- A snooze upstream does not speak for another owner's top tier.
stranded as (
    select effects.*
    from chains
    inner join faults as effects on chains.alert_id = effects.alert_id
    inner join faults as causes on chains.cause_id = causes.alert_id
    left join faults as roots on chains.root_id = roots.alert_id
    left join snoozed_outages on chains.root_id = snoozed_outages.outage_id
    where
        chains.is_wait and effects.is_told and effects.is_top_tier and (roots.is_snoozed or snoozed_outages.outage_id is not null)
        and lower(effects.owner) is distinct from lower(case when roots.alert_id is null then causes.owner else roots.owner end)
),

-- Of the faults that a snooze has left with no page, the one furthest up pages for those below it.
stranded_causes as (
    select
        effects.alert_id,
        min_by(causes.alert_id, causes.fault_number) as cause_id
    from stranded as effects
    inner join {{ ref('int_lakeflow__waits') }} as waits on effects.pipeline_id = waits.pipeline_id
    inner join stranded as causes on waits.awaited_id = causes.pipeline_id
    where not causes.is_snoozed and {{ lakeflow_monitor.can_explain('causes', 'effects', 'waits.link') }}
    group by effects.alert_id
)

select
    chains.alert_id,
    stranded.alert_id is null or stranded_causes.cause_id is not null as is_explained,
    case when stranded.alert_id is null then chains.root_id else stranded_causes.cause_id end as caused_by,
    chains.cause_text || case when stranded.alert_id is null then '' else ' That fault is snoozed.' end as cause_text
from chains
left join stranded on chains.alert_id = stranded.alert_id
left join stranded_causes on chains.alert_id = stranded_causes.alert_id
