-- One row per fault of a pipeline: its failed updates, from the first until all of them are mended.
{{ config(materialized='table') }}

with failures as (
    select
        updates.*,
        recoveries.incident_number,
        recoveries.mended_at,
        recoveries.recovery_seconds,
        -- The failures of a crash loop stand or fall together.
        recoveries.mended_at is not null and not updates.is_continuous as is_mended,
        causes.error_class,
        causes.error_message,
        causes.root_cause_class,
        causes.root_cause,
        causes.failed_flow,
        causes.failed_table,
        causes.skipped_flows
    from {{ ref('int_lakeflow__recoveries') }} as recoveries
    inner join {{ ref('int_lakeflow__updates') }} as updates
        on recoveries.pipeline_id = updates.pipeline_id and recoveries.update_id = updates.update_id
    left join {{ ref('int_lakeflow__failures') }} as causes
        on recoveries.pipeline_id = causes.pipeline_id and recoveries.update_id = causes.update_id
),

ranked_failures as (
    select
        *,
        row_number() over (partition by pipeline_id, incident_number order by update_number) as attempt,
        row_number() over (
            partition by pipeline_id, incident_number order by is_mended asc, error_class is null asc, update_number desc
        ) as cause_rank
    from failures
),

streaks as (
    select
        pipeline_id,
        min(successes_so_far) as successes_so_far,
        count(*) as attempts,
        count(*) filter (where trigger_cause = 'RETRY_ON_FAILURE') as retries,
        min(ended_at) as started_at,
        max(ended_at) as last_failed_at,
        case when count(mended_at) = count(*) then greatest(max(mended_at), max(ended_at)) end as resolved_at,
        {{ lakeflow_monitor.max_by('recovery_seconds', 'attempt') }} as recovery_seconds,
        bool_and(is_development) as is_development,
        bool_and(is_attended or is_mended) as is_attended,
        bool_and(is_attended) as was_all_attended,
        max(update_id) filter (where cause_rank = 1) as cause_update_id,
        max(error_class) filter (where cause_rank = 1) as error_class,
        max(error_message) filter (where cause_rank = 1) as error_message,
        max(root_cause_class) filter (where cause_rank = 1) as root_cause_class,
        max(root_cause) filter (where cause_rank = 1) as root_cause,
        max(failed_flow) filter (where cause_rank = 1) as failed_flow,
        max(failed_table) filter (where cause_rank = 1) as failed_table,
        max(skipped_flows) filter (where cause_rank = 1) as skipped_flows,
        max(update_id) filter (where attempt = 1) as first_update_id,
        max(error_class) filter (where attempt = 1) as first_error_class,
        max(error_message) filter (where attempt = 1) as first_error_message,
        max(root_cause_class) filter (where attempt = 1) as first_root_cause_class,
        max(root_cause) filter (where attempt = 1) as first_root_cause,
        max(started_at) filter (where attempt = 1) as first_run_at
    from ranked_failures
    group by pipeline_id, incident_number
),

successes as (
    select * from {{ ref('int_lakeflow__updates') }}
    where succeeded_at is not null
),

streaks_after_successes as (
    select
        streaks.*,
        last_good.update_id as last_good_update_id
    from streaks
    left join successes as last_good
        on streaks.pipeline_id = last_good.pipeline_id and streaks.successes_so_far = last_good.successes_so_far
)

select
    streaks.pipeline_id,
    streaks.successes_so_far,
    streaks.attempts,
    streaks.retries,
    streaks.started_at,
    streaks.last_failed_at,
    streaks.resolved_at,
    streaks.recovery_seconds,
    streaks.is_development,
    streaks.is_attended,
    streaks.was_all_attended,
    streaks.cause_update_id,
    streaks.error_class,
    streaks.error_message,
    streaks.root_cause_class,
    streaks.root_cause,
    streaks.failed_flow,
    streaks.failed_table,
    streaks.skipped_flows,
    streaks.first_update_id,
    streaks.first_error_class,
    streaks.first_error_message,
    streaks.first_root_cause_class,
    streaks.first_root_cause,
    streaks.last_good_update_id,
    streaks.first_run_at,
    -- Named after the success before it, so that neither a retry nor a late failure changes the id.
    md5(streaks.pipeline_id || '|' || coalesce(streaks.last_good_update_id, '')) as incident_id,
    case when streaks.resolved_at is null then 'open' else 'recovered' end as status,
    {{ lakeflow_monitor.describe_error('streaks.error_message', 'streaks.root_cause') }} as error_text,
    -- Messages hold ids that differ from run to run, so only a new class, or a new line of a traceback, is a new cause.
    case
        when
            coalesce(streaks.first_root_cause_class, '') != coalesce(streaks.root_cause_class, '')
            or ({{ lakeflow_monitor.is_traceback('streaks.error_message') }} and streaks.first_root_cause != streaks.root_cause)
            then left(coalesce(streaks.first_root_cause, streaks.first_error_message), 300)
    end as earlier_cause
from streaks_after_successes as streaks
