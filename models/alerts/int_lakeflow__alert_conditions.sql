-- One row per condition that held when the monitor last built, with one page for each cause.
{{ config(materialized='table') }}

with faults as (
    select
        faults.*,
        coalesce(traces.is_explained, false) as is_explained,
        traces.caused_by,
        traces.cause_text
    from {{ ref('int_lakeflow__identified_faults') }} as faults
    left join {{ ref('int_lakeflow__traced_faults') }} as traces on faults.alert_id = traces.alert_id
),

reach as (
    select
        faults.alert_id,
        upstreams.pipeline_label as label
    from faults
    inner join {{ ref('int_lakeflow__upstreams') }} as upstreams on faults.pipeline_id = upstreams.upstream_id
    union distinct
    select
        causes.alert_id,
        case
            when effects.pipeline_id = causes.pipeline_id then effects.table_name
            else coalesce(effects.pipeline_name, effects.pipeline_id)
        end as label
    from faults as effects
    inner join faults as causes on effects.caused_by = causes.alert_id
),

affected as (
    select
        alert_id,
        {{ lakeflow_monitor.name_list('label') }} as affected
    from reach
    where label is not null
    group by alert_id
),

changes as (
    select
        occasion_id as alert_id,
        what_changed
    from {{ ref('int_lakeflow__what_changed') }}
    where kind = 'fault'
),

outages as (
    select
        members.outage_id,
        members.wave_id,
        count(distinct faults.pipeline_id) as pipeline_count,
        count(distinct case when not faults.is_mended then faults.pipeline_id end) as unmended_count,
        coalesce(
            {{ lakeflow_monitor.name_list('case when not faults.is_mended then coalesce(faults.pipeline_name, faults.pipeline_id) end') }},
            {{ lakeflow_monitor.name_list('coalesce(faults.pipeline_name, faults.pipeline_id)') }}
        ) as affected,
        coalesce(min(case when faults.is_top_tier then faults.tier end), min(faults.tier)) as tier,
        min(faults.link) as link,
        case when min(faults.workspace_id) = max(faults.workspace_id) then min(faults.workspace_id) end as workspace_id,
        case when min(faults.environment) = max(faults.environment) then min(faults.environment) end as environment,
        min_by(
            'In ' || coalesce(faults.pipeline_name, faults.pipeline_id) || ':' || chr(10) || changes.what_changed, faults.fault_number
        ) filter (where changes.what_changed is not null) as first_changes,
        count(distinct case when changes.what_changed is not null then faults.pipeline_id end) as changed_count,
        max(faults.observed_until) as observed_until
    from {{ ref('int_lakeflow__outage_members') }} as members
    inner join faults on members.alert_id = faults.alert_id and members.outage_id = faults.caused_by
    left join changes on members.alert_id = changes.alert_id
    group by members.outage_id, members.wave_id
)

select
    faults.alert_id,
    faults.rule,
    case when faults.is_explained then 'ticket' else faults.severity end as severity,
    faults.pipeline_id,
    faults.pipeline_name,
    faults.table_name,
    faults.owner,
    faults.tier,
    faults.since,
    coalesce({{ lakeflow_monitor.with_full_stop('faults.reason') }} || ' ' || faults.cause_text, faults.reason) as reason,
    faults.observed_value,
    faults.threshold,
    faults.unit,
    faults.link,
    faults.workspace_id,
    faults.caused_by,
    faults.first_step,
    affected.affected,
    faults.environment,
    changes.what_changed,
    faults.muted_until,
    faults.stops_pipeline,
    faults.failure_key is not null as is_failure,
    faults.observed_until
from faults
left join affected on faults.alert_id = affected.alert_id
left join changes on faults.alert_id = changes.alert_id
union all
select
    outages.outage_id as alert_id,
    'outage' as rule,
    'page' as severity,
    cast(null as string) as pipeline_id,
    cast(null as string) as pipeline_name,
    cast(null as string) as table_name,
    waves.owner,
    outages.tier,
    waves.started_at as since,
    cast(waves.pipeline_count as string) || ' pipelines have failed '
    || case when waves.has_one_error then 'with one error: ' else 'together, most often with: ' end
    || coalesce({{ lakeflow_monitor.with_full_stop('waves.error_text') }}, 'the log gives no reason.')
    || case when waves.storm_ends_at < outages.observed_until then ' It has passed.' else '' end
    || ' Awaiting a rerun: ' || cast(outages.unmended_count as string) || '.' as reason,
    cast(outages.pipeline_count as double) as observed_value,
    {{ lakeflow_monitor.threshold('outage_pipelines') }} as threshold,
    'pipelines' as unit,
    outages.link,
    outages.workspace_id,
    cast(null as string) as caused_by,
    waves.first_step,
    outages.affected,
    outages.environment,
    outages.first_changes || case
        when outages.changed_count > 1
            then chr(10) || 'and changes in ' || cast(outages.changed_count - 1 as string) || ' more of its pipelines'
        else ''
    end as what_changed,
    cast(null as timestamp) as muted_until,
    false as stops_pipeline,
    false as is_failure,
    outages.observed_until
from outages
inner join {{ ref('int_lakeflow__waves') }} as waves on outages.wave_id = waves.wave_id
