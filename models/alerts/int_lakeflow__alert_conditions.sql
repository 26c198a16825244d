-- One row per condition that held when the monitor last built, with one page for each cause across pipelines.
-- The view alerts applies the wall clock and the snoozes to it.
-- The hook that follows this model writes to the log:
-- depends_on: {{ ref('int_lakeflow__alert_log') }}
{{ config(materialized='table') }}
{% set clock = lakeflow_monitor.wall_clock() %}
{% set outage_pipelines = lakeflow_monitor.threshold('outage_pipelines') %}

with categories as (
    {{ lakeflow_monitor.error_categories() }}
),

-- A failed table has no incident, so its category comes from the error in its reason.
table_steps as (
    select
        results.alert_id,
        categories.first_step
    from {{ ref('int_lakeflow__rule_results') }} as results
    inner join categories on contains(lower(results.reason), lower(categories.pattern))
    where results.rule in ('table_failed', 'tables_broken')
    qualify row_number() over (
        partition by results.alert_id order by try_cast(categories.priority as double) asc nulls last, categories.pattern asc
    ) = 1
),

faults as (
    select
        results.*,
        incidents.wave_id,
        incidents.wave_started_at,
        incidents.error_text,
        coalesce(incidents.first_step, table_steps.first_step) as first_step,
        results.severity = 'page' and coalesce(results.muted_until <= {{ clock }}, true) as is_told,
        results.rule in ('overdue', 'overdue_inferred', 'table_overdue', 'lag') or incidents.category = 'missing input'
            as may_follow_upstream
    from {{ ref('int_lakeflow__rule_results') }} as results
    left join {{ ref('int_lakeflow__incident_causes') }} as incidents on results.subject = incidents.incident_id
    left join table_steps on results.alert_id = table_steps.alert_id
),

-- Failures within a maintenance window make no outage.
outage_members as (
    select
        *,
        md5('outage|' || wave_id) as outage_id
    from faults
    where is_told and wave_id is not null and not {{ lakeflow_monitor.is_snoozed('faults', ref('lakeflow_monitor', 'alert_snoozes')) }}
    qualify count(*) over (partition by wave_id) >= {{ outage_pipelines }}
),

downstream as (
    select
        upstream_id,
        {{ lakeflow_monitor.pipeline_list('pipeline_label') }} as affected
    from {{ ref('int_lakeflow__upstreams') }}
    group by upstream_id
),

-- A fault is explained only by one that began before it, or with it and further up. So no two can explain each other.
faults_in_order as (
    select
        faults.*,
        outage_members.outage_id,
        row_number() over (order by faults.since, coalesce(depths.upstream_count, 0), faults.alert_id) as fault_number
    from faults
    left join outage_members on faults.alert_id = outage_members.alert_id
    left join (
        select
            pipeline_id,
            count(*) as upstream_count
        from {{ ref('int_lakeflow__upstreams') }}
        group by pipeline_id
    ) as depths on faults.pipeline_id = depths.pipeline_id
),

faults_with_causes as (
    select
        effects.*,
        coalesce(effects.outage_id, causes.outage_id, causes.alert_id) as caused_by
    from faults_in_order as effects
    left join {{ ref('int_lakeflow__upstreams') }} as upstreams
        on effects.pipeline_id = upstreams.pipeline_id and effects.may_follow_upstream
    left join faults_in_order as causes
        on
            upstreams.upstream_id = causes.pipeline_id and causes.fault_number < effects.fault_number
            and causes.is_told and causes.stops_pipeline
    qualify row_number() over (partition by effects.fault_number order by causes.fault_number asc nulls last) = 1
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
    faults.reason,
    faults.observed_value,
    faults.threshold,
    faults.unit,
    faults.link,
    faults.workspace_id,
    faults.caused_by,
    faults.first_step,
    downstream.affected,
    faults.is_silence,
    faults.muted_until,
    faults.observed_until
from faults_with_causes as faults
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
    cast({{ outage_pipelines }} as double) as threshold,
    'pipelines' as unit,
    min(link) as link,
    case when min(workspace_id) = max(workspace_id) then min(workspace_id) end as workspace_id,
    cast(null as string) as caused_by,
    min(first_step) as first_step,
    {{ lakeflow_monitor.pipeline_list('coalesce(pipeline_name, pipeline_id)') }} as affected,
    false as is_silence,
    cast(null as timestamp) as muted_until,
    max(observed_until) as observed_until
from outage_members
group by outage_id
