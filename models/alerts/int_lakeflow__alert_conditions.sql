-- One row per condition that held when the monitor last built, with one page for each cause across pipelines.
{{ config(materialized='table') }}

with faults as (
    select
        faults.*,
        members.outage_id,
        members.is_snoozed as is_outage_snoozed
    from {{ ref('int_lakeflow__traced_faults') }} as faults
    left join {{ ref('int_lakeflow__outage_members') }} as members on faults.alert_id = members.alert_id
),

-- A cause may have a cause of its own.
faults_with_causes as (
    select
        effects.*,
        coalesce(effects.outage_id, causes.outage_id, roots.alert_id, causes.alert_id) as first_cause_id,
        case
            when effects.outage_id is not null then 'It is part of an outage.'
            else 'It follows ' || causes.rule || ' on ' || coalesce(causes.pipeline_name, causes.pipeline_id) || ', upstream.'
        end as cause_text,
        -- A snooze upstream does not speak for another owner's top tier.
        coalesce(
            effects.is_told and lower(effects.tier) = {{ lakeflow_monitor.literal(lakeflow_monitor.setting('top_tier') | lower) }}
            and coalesce(causes.is_outage_snoozed, roots.is_snoozed, causes.is_snoozed)
            and lower(effects.owner) is distinct from lower(case when roots.alert_id is null then causes.owner else roots.owner end),
            false
        ) as is_stranded
    from faults as effects
    left join faults as causes on effects.upstream_alert_id = causes.alert_id
    left join {{ ref('int_lakeflow__traced_faults') }} as roots on causes.upstream_alert_id = roots.alert_id
),

-- Of the faults that a snooze has left with no page, the one furthest up pages for those below it.
stranded_causes as (
    select
        effects.alert_id,
        min_by(causes.alert_id, causes.fault_number) as cause_id
    from faults_with_causes as effects
    inner join {{ ref('int_lakeflow__upstreams') }} as upstreams on effects.pipeline_id = upstreams.pipeline_id
    inner join faults_with_causes as causes
        on upstreams.upstream_id = causes.pipeline_id and {{ lakeflow_monitor.can_explain('causes', 'effects') }}
    where effects.is_stranded and causes.is_stranded and not causes.is_snoozed
    group by effects.alert_id
),

explained_faults as (
    select
        faults.*,
        case when faults.is_stranded then stranded_causes.cause_id else faults.first_cause_id end as caused_by
    from faults_with_causes as faults
    left join stranded_causes on faults.alert_id = stranded_causes.alert_id
),

downstream as (
    select
        upstream_id,
        {{ lakeflow_monitor.name_list('pipeline_label') }} as affected
    from {{ ref('int_lakeflow__upstreams') }}
    group by upstream_id
)

select
    faults.alert_id,
    faults.rule,
    case when faults.caused_by is null then faults.severity else 'ticket' end as severity,
    faults.pipeline_id,
    faults.pipeline_name,
    faults.table_name,
    faults.owner,
    faults.tier,
    faults.since,
    case
        when faults.cause_text is null then faults.reason
        else {{ lakeflow_monitor.with_full_stop('faults.reason') }} || ' ' || faults.cause_text
    end || case when faults.is_stranded then ' That fault is snoozed.' else '' end as reason,
    faults.observed_value,
    faults.threshold,
    faults.unit,
    faults.link,
    faults.workspace_id,
    faults.caused_by,
    faults.first_step,
    downstream.affected,
    faults.muted_until,
    faults.stops_pipeline,
    faults.is_failure,
    faults.observed_until
from explained_faults as faults
left join downstream on faults.pipeline_id = downstream.upstream_id
union all
select
    outage_id as alert_id,
    'outage' as rule,
    'page' as severity,
    cast(null as string) as pipeline_id,
    cast(null as string) as pipeline_name,
    cast(null as string) as table_name,
    case when count(owner) = count(*) and min(owner) = max(owner) then min(owner) end as owner,
    coalesce(min(case when tier = {{ lakeflow_monitor.literal(lakeflow_monitor.setting('top_tier')) }} then tier end), min(tier)) as tier,
    min(wave_started_at) as since,
    cast(count(*) as string) || ' pipelines have failed with one error: ' || min(error_text) as reason,
    cast(count(*) as double) as observed_value,
    {{ lakeflow_monitor.threshold('outage_pipelines') }} as threshold,
    'pipelines' as unit,
    min(link) as link,
    case when min(workspace_id) = max(workspace_id) then min(workspace_id) end as workspace_id,
    cast(null as string) as caused_by,
    min(first_step) as first_step,
    {{ lakeflow_monitor.name_list('coalesce(pipeline_name, pipeline_id)') }} as affected,
    cast(null as timestamp) as muted_until,
    false as stops_pipeline,
    false as is_failure,
    max(observed_until) as observed_until
from faults
where outage_id is not null
group by outage_id
