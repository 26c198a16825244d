-- One row per pipeline and gap: what the monitor cannot see, and the setting that closes it.
{{ config(grants=lakeflow_monitor.grants()) }}
{% set learning_days = (lakeflow_monitor.setting('anomaly_learning_weeks') | int) * 7 %}

with pipelines as (
    select * from {{ ref('int_lakeflow__pipelines') }}
    where not is_retired
),

-- No other setting takes effect until a pipeline's states can be read.
visible_pipelines as (
    select * from pipelines
    where coverage = 'read' and carries_states
),

abilities as (
    select * from {{ ref('int_lakeflow__abilities') }}
),

pairs as (
    select pairs.*
    from {{ ref('int_lakeflow__gateway_pairs') }} as pairs
    inner join pipelines as readers on pairs.pipeline_id = readers.pipeline_id
),

lag_limits as (
    select
        pipeline_id,
        count(*) as table_count,
        count(max_lag_seconds) as limit_count
    from {{ ref('int_lakeflow__tables') }}
    where is_current and is_table
    group by pipeline_id
),

gaps as (
    select
        pipeline_id,
        'not_read' as gap,
        'Its log is not being read, so not even a failure can be seen.' as description,
        case when coverage = 'excluded' then 'lakeflow_exclude_pipelines' else 'lakeflow_sources' end as setting,
        case coverage
            when 'excluded' then 'Take ' || coalesce(pipeline_name, pipeline_id) || ' out of lakeflow_exclude_pipelines.'
            when 'removed' then 'Add its log to lakeflow_sources, such as {pipeline_id: ' || pipeline_id || '}, or set retired.'
            when 'disabled' then 'Set enabled: true on the source ' || source_name || '.'
            else concat_ws(' ', 'Make the source ' || source_name || ' readable, or correct it in lakeflow_sources.', source_reason)
        end as fix
    from pipelines
    where coverage != 'read'

    union all
    select
        pipeline_id,
        'no_states' as gap,
        'Its events have no details, so a failure can be seen, but not a run that is late, stuck or stopped.' as description,
        'lakeflow_sources' as setting,
        'Read its event log itself, such as with {pipeline_id: ' || pipeline_id || '} in lakeflow_sources.' as fix
    from pipelines
    where coverage = 'read' and not carries_states

    union all
    select
        pipeline_id,
        'no_owner' as gap,
        'It has no owner, so its alerts reach no team by name.' as description,
        'owner' as setting,
        'Set owner in pipeline_settings.csv, such as data-platform, or tag it or its job with one of lakeflow_owner_tags.' as fix
    from pipelines
    where owner is null and coverage in ('read', 'unreadable')

    union all
    select
        pipelines.pipeline_id,
        'no_promise' as gap,
        case
            when pipelines.is_continuous then 'It has no limit on silence, so a stream that hangs while its update runs raises no alert.'
            when abilities.rhythm_limit_seconds is null
                then 'It has no schedule, interval or regular rhythm, so no alert opens if it stops running.'
            else
                'It has no schedule or interval, so a missed run is noticed only after '
                || {{ lakeflow_monitor.duration_text('abilities.rhythm_limit_seconds') }} || ' without a success'
                || case when pipelines.is_top_tier then '.' else ', and pages nobody.' end
        end as description,
        case when pipelines.is_continuous then 'expected_interval_minutes' else 'schedule' end as setting,
        case
            when pipelines.is_continuous
                then 'Set expected_interval_minutes in pipeline_settings.csv to the longest silence that is normal, such as 30.'
            else 'Set schedule in pipeline_settings.csv, such as 0 6 * * MON-FRI, or expected_interval_minutes, such as 60.'
        end as fix
    from visible_pipelines as pipelines
    inner join abilities on pipelines.pipeline_id = abilities.pipeline_id
    -- A gateway's heartbeats are its promise.
    where not abilities.has_promise and not pipelines.is_gateway

    union all
    select
        pipelines.pipeline_id,
        'no_lag_limit' as gap,
        case
            when lag_limits.limit_count > 0
                then
                    'Only ' || cast(lag_limits.limit_count as string) || ' of its ' || cast(lag_limits.table_count as string)
                    || ' tables have a lag limit, so the others can fall behind without an alert.'
            else 'It has no lag limit, so it can fall behind without an alert.'
        end as description,
        'max_lag_seconds' as setting,
        'Set max_lag_seconds in pipeline_settings.csv, such as 900, or lakeflow_max_lag_seconds for all pipelines.' as fix
    from visible_pipelines as pipelines
    inner join abilities on pipelines.pipeline_id = abilities.pipeline_id
    left join lag_limits on pipelines.pipeline_id = lag_limits.pipeline_id
    where
        pipelines.is_continuous and abilities.can_lag
        and coalesce(lag_limits.limit_count < lag_limits.table_count, pipelines.max_lag_seconds is null)

    union all
    select
        pipelines.pipeline_id,
        'no_lag_readings' as gap,
        'Its source has no METRICS events, and no flow has reported a lag, so it can fall behind unseen.' as description,
        'lakeflow_sources' as setting,
        'Read its event log, and not the REST API, such as with {pipeline_id: ' || pipelines.pipeline_id || '} in lakeflow_sources.' as fix
    from visible_pipelines as pipelines
    inner join abilities on pipelines.pipeline_id = abilities.pipeline_id
    where pipelines.is_continuous and not pipelines.is_gateway and not abilities.can_lag and not pipelines.carries_heartbeats

    union all
    select
        pipeline_id,
        'no_heartbeats' as gap,
        'Its source has no METRICS events, so a stalled table or a silent gateway cannot be seen.' as description,
        'lakeflow_sources' as setting,
        'Read its event log, and not the REST API, such as with {pipeline_id: ' || pipeline_id || '} in lakeflow_sources.' as fix
    from visible_pipelines
    where is_gateway and has_progress_events and not carries_heartbeats

    union all
    select
        pipeline_id,
        'no_progress_events' as gap,
        'Its progress events are off, so a stalled table or a silent gateway cannot be seen.' as description,
        'pipelines.gateway.progressEventsEnabled' as setting,
        'Set pipelines.gateway.progressEventsEnabled to "true" in the configuration of the gateway, and restart it.' as fix
    from visible_pipelines
    where is_gateway and not has_progress_events

    union all
    select
        pipeline_id,
        'unpaired_gateway' as gap,
        'No ingestion pipeline is known to read it, so changes that it stages and nobody delivers cannot be seen.' as description,
        'paired_gateway' as setting,
        'Monitor its ingestion pipeline too, and set paired_gateway to ' || coalesce(pipeline_name, pipeline_id)
        || ' in the row of that pipeline in pipeline_settings.csv.' as fix
    from visible_pipelines
    where is_gateway and pipeline_id not in (select pairs.gateway_id from pairs)

    union all
    select
        pipeline_id,
        'unknown_gateway' as gap,
        'Its gateway ' || paired_gateway || ' is not monitored, so its runs can complete while no changes reach it.' as description,
        'lakeflow_sources' as setting,
        'Add the log of that gateway to lakeflow_sources, such as with {pipeline_id: <its id>}, or correct paired_gateway.' as fix
    from visible_pipelines
    where not is_gateway and paired_gateway is not null and pipeline_id not in (select pairs.pipeline_id from pairs)

    union all
    select
        pipeline_id,
        'short_history' as gap,
        'Its events begin at ' || {{ lakeflow_monitor.time_text('first_event_at') }}
        || ', and unusual row counts, durations and expectations show only after {{ learning_days }} days.' as description,
        'lakeflow_sources' as setting,
        case
            when is_loading_history then 'Build again: its older events are still loading. See backfilled_to in source_status.'
            else 'Wait, or add a source with its older events to lakeflow_sources, such as {system_table: system.lakeflow.pipeline_events}.'
        end as fix
    from visible_pipelines
    where
        anomaly_sensitivity > 0
        and {{ lakeflow_monitor.day_number('observed_until') }} - {{ lakeflow_monitor.day_number('first_event_at') }} < {{ learning_days }}
)

select
    gaps.pipeline_id,
    gaps.gap,
    gaps.description,
    gaps.setting,
    gaps.fix,
    pipelines.pipeline_name,
    pipelines.owner
from gaps
inner join pipelines on gaps.pipeline_id = pipelines.pipeline_id
