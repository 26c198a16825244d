-- One row per update: when it ran, how it ended, and its place among the pipeline's updates.
{{ config(materialized='table') }}

with started_updates as (
    select
        updates.*,
        updates.update_key as update_id,
        pipelines.observed_until,
        -- What a lagging feed has brought counts, though its silence does not yet.
        coalesce(pipelines.read_at, pipelines.observed_until) as counted_until,
        pipelines.tier,
        case when updates.has_config then updates.is_development else coalesce(pipelines.is_listed_development, false) end
            as runs_in_development,
        case when updates.has_config then coalesce(updates.is_serverless, false) else pipelines.is_listed_serverless end as runs_serverless,
        least(coalesce(updates.created_at, updates.first_event_at), updates.ended_at) as started_at,
        coalesce(updates.entered_running_at, updates.first_progress_at) as running_at,
        case
            when pipelines.is_declared_continuous is not null then pipelines.is_declared_continuous
            when updates.first_event_at >= pipelines.endless_since then true
            when updates.has_config then coalesce(updates.is_configured_continuous, false)
            else coalesce(pipelines.is_configured_continuous, false)
        end as is_continuous,
        -- An export can begin with the last metrics of an update that ended before it.
        coalesce(updates.created_at, updates.first_state_at, updates.ended_at, updates.first_progress_at) is null as has_only_metrics
    from {{ ref('int_lakeflow__update_facts') }} as updates
    inner join {{ ref('int_lakeflow__pipelines') }} as pipelines on updates.pipeline_id = pipelines.pipeline_id
    where updates.update_key != ''
),

updates_with_kinds as (
    select
        *,
        not has_only_metrics and not is_after_clock and started_at <= counted_until as has_begun,
        not has_only_metrics and not is_after_clock and started_at <= counted_until and not (is_dry_run or is_maintenance)
            as counts_for_health
    from started_updates
),

updates_with_successors as (
    select
        *,
        row_number() over (partition by pipeline_id order by started_at, update_id) as start_order,
        lead(trigger_cause) over (partition by pipeline_id order by started_at, update_id) as next_cause,
        -- A retry or a restart goes on with what another cause began.
        max_by(
            coalesce(trigger_cause, ''),
            case when counts_for_health and coalesce(trigger_cause, '') not in ('RETRY_ON_FAILURE', 'SCHEMA_CHANGE') then started_at end
        ) over so_far as started_by,
        count(case when counts_for_health then 1 end) over so_far as counted_so_far,
        count(case when counts_for_health then 1 end) over (partition by pipeline_id)
        > count(case when counts_for_health then 1 end) over so_far as has_counted_successor,
        count(case when has_begun then 1 end) over (partition by pipeline_id)
        > count(case when has_begun then 1 end) over so_far as has_successor
    from updates_with_kinds
    window so_far as (partition by pipeline_id order by started_at, update_id rows unbounded preceding)
),

updates_with_abandonment as (
    select
        *,
        -- A dry run does not displace a real update.
        ended_at is null and case when counts_for_health then has_counted_successor else has_successor end as is_abandoned,
        case
            when started_by = 'JOB_TASK' and tier is not null then false
            when runs_in_development then true
            else coalesce(started_by = 'USER_ACTION' and not is_continuous, false)
        end as is_attended
    from updates_with_successors
),

stopped_updates as (
    select
        *,
        greatest(
            started_at, coalesce(ended_at, case when is_abandoned or has_only_metrics then last_event_at else observed_until end)
        ) as stopped_at,
        {{ lakeflow_monitor.add_seconds('running_at', lakeflow_monitor.setting('steady_minutes') * 60) }} as steady_at
    from updates_with_abandonment
),

updates_with_phases as (
    select
        *,
        case when first_state_at is not null then greatest(started_at, least(setup_at, stopped_at)) end as waited_until,
        case when first_state_at is not null then greatest(started_at, least(entered_running_at, stopped_at)) end as set_up_until,
        case
            when not counts_for_health then null
            when is_continuous and steady_at <= stopped_at then steady_at
            when outcome = 'COMPLETED' then ended_at
        end as succeeded_at
    from stopped_updates
)

select
    pipeline_id,
    update_id,
    start_order,
    counts_for_health,
    is_after_clock,
    is_test_only,
    is_continuous,
    runs_in_development as is_development,
    is_abandoned,
    outcome,
    trigger_cause,
    started_by,
    is_attended,
    case when outcome = 'CANCELED' then cancellation_cause end as cancellation_cause,
    coalesce(
        outcome = 'CANCELED' and not is_continuous and not is_attended
        and coalesce(cancellation_cause, '') not in ('USER_ACTION', 'SCHEMA_CHANGE') and coalesce(next_cause, '') != 'SCHEMA_CHANGE',
        false
    ) as is_cut_short,
    not is_continuous and coalesce(selected_tables, excluded_flows) is not null as is_partial,
    selected_tables is null or excluded_flows is not null as lists_every_flow,
    case when is_full_refresh then 'full ' else '' end || coalesce(selected_tables, 'without ' || excluded_flows, '') as refresh_kind,
    started_at,
    running_at,
    ended_at,
    succeeded_at,
    last_change_at,
    observed_until,
    coalesce(outcome, latest_state) as run_status,
    case runs_serverless when true then 'Serverless' when false then 'Classic' end as compute_type,
    case when counts_for_health then counted_so_far end as update_number,
    counts_for_health and not has_counted_successor as is_latest,
    -- Failures with the same count have no success between them.
    count(succeeded_at) over so_far as successes_so_far,
    {{ lakeflow_monitor.seconds_between('started_at', 'stopped_at') }} as duration_seconds,
    {{ lakeflow_monitor.seconds_between('started_at', 'waited_until') }} as waiting_seconds,
    {{ lakeflow_monitor.seconds_between('waited_until', 'set_up_until') }} as setup_seconds,
    {{ lakeflow_monitor.seconds_between('set_up_until', 'stopped_at') }} as running_seconds,
    is_full_refresh,
    has_full_refresh_selection,
    dbr_version
from updates_with_phases
window so_far as (partition by pipeline_id order by started_at, update_id rows unbounded preceding)
