-- One row per fault, under the id that its alert was first given, with the fault upstream that explains it.
{{ config(materialized='table') }}

with results as (
    select * from {{ ref('int_lakeflow__rule_results') }}
    -- Silence counts only over time in which the logs were being read.
    qualify not (is_silence and coalesce(observed_until > max(case when rule = 'monitor_stale' then since end) over (), false))
),

open_alerts as (
    select * from {{ ref('int_lakeflow__open_alerts') }}
    where model_name is null
),

-- A late event can change what an id is made from. A fault that had begun by what an open alert knew is still that alert's.
given_ids as (
    select
        results.alert_id as found_id,
        open_alerts.alert_id as given_id
    from results
    inner join open_alerts on results.rule = open_alerts.rule and results.pipeline_id = open_alerts.pipeline_id
    where
        results.alert_id not in (select kept.alert_id from open_alerts as kept)
        and open_alerts.alert_id not in (select found.alert_id from {{ ref('int_lakeflow__rule_results') }} as found)
        and case
            when results.stops_pipeline then results.since <= greatest(open_alerts.since, open_alerts.events_until)
            else results.since <= open_alerts.since and results.table_name is not distinct from open_alerts.table_name
        end
    qualify
        row_number() over (partition by results.alert_id order by open_alerts.alert_id) = 1
        and row_number() over (partition by open_alerts.alert_id order by results.alert_id) = 1
),

upstream_counts as (
    select
        pipeline_id,
        count(*) as upstream_count
    from {{ ref('int_lakeflow__upstreams') }}
    group by pipeline_id
),

faults as (
    select
        coalesce(given_ids.given_id, results.alert_id) as alert_id,
        results.rule,
        results.severity,
        results.pipeline_id,
        results.pipeline_name,
        results.table_name,
        results.owner,
        results.tier,
        results.since,
        results.reason,
        results.observed_value,
        results.threshold,
        results.unit,
        results.link,
        results.workspace_id,
        results.first_step,
        results.muted_until,
        results.observed_until,
        results.last_success_at,
        results.stops_pipeline,
        results.wave_id,
        results.wave_started_at,
        results.error_text,
        results.severity = 'page' and coalesce(results.muted_until <= {{ lakeflow_monitor.wall_clock() }}, true) as is_told,
        results.may_follow_upstream,
        results.is_missed_run,
        results.is_failure,
        row_number() over (order by coalesce(upstream_counts.upstream_count, 0), results.since, results.alert_id) as fault_number
    from results
    left join given_ids on results.alert_id = given_ids.found_id
    left join upstream_counts on results.pipeline_id = upstream_counts.pipeline_id
),

faults_with_causes as (
    select
        effects.*,
        causes.alert_id as upstream_alert_id
    from faults as effects
    left join {{ ref('int_lakeflow__upstreams') }} as upstreams
        on effects.pipeline_id = upstreams.pipeline_id and effects.may_follow_upstream
    left join faults as causes
        on upstreams.upstream_id = causes.pipeline_id and {{ lakeflow_monitor.can_explain('causes', 'effects') }}
    qualify row_number() over (partition by effects.fault_number order by causes.fault_number asc nulls last) = 1
)

select
    alert_id,
    rule,
    severity,
    pipeline_id,
    pipeline_name,
    table_name,
    owner,
    tier,
    since,
    reason,
    observed_value,
    threshold,
    unit,
    link,
    workspace_id,
    first_step,
    muted_until,
    observed_until,
    last_success_at,
    stops_pipeline,
    may_follow_upstream,
    is_missed_run,
    is_failure,
    wave_id,
    wave_started_at,
    error_text,
    is_told,
    fault_number,
    upstream_alert_id,
    {{ lakeflow_monitor.is_snoozed('found', ref('lakeflow_monitor', 'alert_snoozes')) }} as is_snoozed
from faults_with_causes as found
