-- One row per fault, under the id that its alert was first given, with all that decides which faults it can explain.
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
        results.environment,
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
        results.stops_pipeline,
        results.is_silence,
        results.is_missed_run,
        results.may_follow_upstream,
        results.failure_key,
        coalesce(logged.severity = 'page' and logged.paged_at is not null, false) as has_paged,
        logged.caused_by as last_cause_id,
        logged.events_until as last_events_until
    from results
    left join given_ids on results.alert_id = given_ids.found_id
    left join open_alerts as logged on coalesce(given_ids.given_id, results.alert_id) = logged.alert_id
),

runs as (
    select
        statuses.pipeline_id,
        statuses.is_live,
        statuses.started_at,
        case when statuses.is_continuous then statuses.last_report_at else record.last_success_at end as last_good_at,
        record.last_success_at,
        {{ lakeflow_monitor.default_grace('record.slowest_p95_seconds', 0) }} as run_seconds
    from {{ ref('int_lakeflow__pipeline_status') }} as statuses
    left join {{ ref('int_lakeflow__track_records') }} as record on statuses.pipeline_id = record.pipeline_id
)

select
    faults.alert_id,
    faults.rule,
    faults.severity,
    faults.pipeline_id,
    faults.pipeline_name,
    faults.table_name,
    faults.owner,
    faults.tier,
    faults.environment,
    faults.since,
    faults.reason,
    faults.observed_value,
    faults.threshold,
    faults.unit,
    faults.link,
    faults.workspace_id,
    faults.first_step,
    faults.muted_until,
    faults.observed_until,
    faults.stops_pipeline,
    faults.is_silence,
    faults.is_missed_run,
    faults.may_follow_upstream,
    faults.failure_key,
    faults.severity = 'page' and coalesce(faults.muted_until <= {{ lakeflow_monitor.wall_clock() }}, true) as is_told,
    {{ lakeflow_monitor.is_snoozed('faults', ref('lakeflow_monitor', 'alert_snoozes')) }} as is_snoozed,
    faults.has_paged,
    faults.last_cause_id,
    coalesce(failures.last_failed_at > faults.last_events_until, false) as has_failed_again,
    pipelines.is_top_tier,
    pipelines.tier_rank,
    pipelines.paused_since is not null as is_paused,
    failures.error_key,
    failures.root_cause_class,
    failures.last_failed_at,
    failures.resolved_at is not null as is_mended,
    runs.is_live,
    runs.started_at as last_started_at,
    runs.last_good_at,
    runs.last_success_at,
    runs.run_seconds,
    coalesce(
        faults.stops_pipeline and runs.is_live
        and {{ lakeflow_monitor.seconds_between('runs.started_at', 'faults.observed_until') }} <= runs.run_seconds,
        false
    ) as is_rerunning,
    -- Causes come before their effects. Of equals, a page that has gone out stays the page.
    row_number() over (
        order by
            case when faults.may_follow_upstream then coalesce(upstream_counts.upstream_count, 0) else -1 end asc,
            faults.is_silence asc, faults.has_paged desc, faults.severity asc,
            pipelines.tier_rank asc nulls last, faults.since asc, faults.table_name asc nulls first, faults.alert_id asc
    ) as fault_number
from faults
left join {{ ref('int_lakeflow__pipelines') }} as pipelines on faults.pipeline_id = pipelines.pipeline_id
left join {{ ref('int_lakeflow__failure_causes') }} as failures
    on faults.pipeline_id = failures.pipeline_id and faults.failure_key = failures.failure_key
left join runs on faults.pipeline_id = runs.pipeline_id
left join upstream_counts on faults.pipeline_id = upstream_counts.pipeline_id
