-- One row per condition that held when the monitor last built, with one page for each cause across pipelines.
-- The view alerts applies the wall clock and the snoozes to it.
-- The hook that follows this model writes to the log, and reads the alerts of users' rules:
-- depends_on: {{ ref('int_lakeflow__alert_log') }}
-- depends_on: {{ ref('int_lakeflow__extra_alerts') }}
{{ config(materialized='table') }}
{% set clock = lakeflow_monitor.wall_clock() %}
{% set outage_pipelines = lakeflow_monitor.threshold('outage_pipelines') %}

with upstream_counts as (
    select
        pipeline_id,
        count(*) as upstream_count
    from {{ ref('int_lakeflow__upstreams') }}
    group by pipeline_id
),

faults as (
    select
        results.*,
        results.severity = 'page' and coalesce(results.muted_until <= {{ clock }}, true) as is_told,
        results.rule in ('overdue', 'overdue_inferred', 'table_overdue', 'lag') or results.category = 'missing input'
        or (results.rule = 'volume_anomaly' and results.observed_value < results.threshold) as may_follow_upstream,
        -- Only a lower number can explain a fault, so that two pipelines in a cycle cannot explain each other.
        row_number() over (order by coalesce(upstream_counts.upstream_count, 0), results.since, results.alert_id) as fault_number
    from {{ ref('int_lakeflow__rule_results') }} as results
    left join upstream_counts on results.pipeline_id = upstream_counts.pipeline_id
),

faults_with_upstream_causes as (
    select
        effects.*,
        causes.alert_id as upstream_alert_id
    from faults as effects
    left join {{ ref('int_lakeflow__upstreams') }} as upstreams
        on effects.pipeline_id = upstreams.pipeline_id and effects.may_follow_upstream
    left join faults as causes
        on
            upstreams.upstream_id = causes.pipeline_id and effects.fault_number > causes.fault_number
            and causes.is_told and causes.stops_pipeline
            -- An upstream that still succeeded after this fault began is not its cause.
            and least(causes.since, causes.last_success_at) <= effects.since
            -- Nor is one without which this pipeline has gone on running.
            and (
                effects.rule not in ('overdue', 'overdue_inferred')
                or coalesce({{ lakeflow_monitor.seconds_between('causes.since', 'effects.last_success_at') }} <= 3600, true)
            )
    qualify row_number() over (partition by effects.fault_number order by causes.fault_number asc nulls last) = 1
),

-- Failures that are all within a maintenance window make no outage.
faults_in_waves as (
    select
        *,
        case when is_told and upstream_alert_id is null then md5('outage|' || wave_id) end as possible_outage_id,
        {{ lakeflow_monitor.is_snoozed('found', ref('lakeflow_monitor', 'alert_snoozes')) }} as is_snoozed
    from faults_with_upstream_causes as found
),

faults_in_outages as (
    select
        *,
        case
            when
                count(*) over (partition by possible_outage_id) >= {{ outage_pipelines }}
                and not bool_and(is_snoozed) over (partition by possible_outage_id)
                then possible_outage_id
        end as outage_id
    from faults_in_waves
),

-- A cause may have a cause of its own.
faults_with_causes as (
    select
        effects.*,
        coalesce(effects.outage_id, causes.outage_id, causes.upstream_alert_id, causes.alert_id) as caused_by,
        case
            when effects.outage_id is not null then 'It is part of an outage.'
            else 'It follows ' || causes.rule || ' on ' || coalesce(causes.pipeline_name, causes.pipeline_id) || ', upstream.'
        end as cause_text
    from faults_in_outages as effects
    left join faults_in_outages as causes on effects.upstream_alert_id = causes.alert_id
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
    end as reason,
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
    {{ lakeflow_monitor.name_list('coalesce(pipeline_name, pipeline_id)') }} as affected,
    false as is_silence,
    cast(null as timestamp) as muted_until,
    max(observed_until) as observed_until
from faults_in_outages
where outage_id is not null
group by outage_id
