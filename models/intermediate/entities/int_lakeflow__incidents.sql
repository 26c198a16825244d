-- One row per unbroken run of failed updates. Only a success ends one: a cancellation does not.
{{ config(materialized='table') }}

with failures as (
    select
        updates.*,
        causes.error_class,
        causes.error_message,
        causes.root_cause_class,
        causes.root_cause,
        causes.failed_flow,
        causes.failed_table,
        causes.skipped_flows,
        row_number() over (partition by updates.pipeline_id, updates.successes_so_far order by updates.update_number) as attempt,
        -- The first attempt that names an exception tells the cause.
        row_number() over (
            partition by updates.pipeline_id, updates.successes_so_far order by causes.error_class is null, updates.update_number
        ) as cause_rank
    from {{ ref('int_lakeflow__updates') }} as updates
    left join {{ ref('int_lakeflow__failures') }} as causes
        on updates.pipeline_id = causes.pipeline_id and updates.update_id = causes.update_id
    where updates.counts_for_health and updates.outcome = 'FAILED'
),

streaks as (
    select
        pipeline_id,
        successes_so_far,
        count(*) as attempts,
        count(*) filter (where trigger_cause = 'RETRY_ON_FAILURE') as retries,
        min(ended_at) as started_at,
        max(ended_at) as last_failed_at,
        bool_and(is_development) as is_development,
        max(error_class) filter (where cause_rank = 1) as error_class,
        max(error_message) filter (where cause_rank = 1) as error_message,
        max(root_cause_class) filter (where cause_rank = 1) as root_cause_class,
        max(root_cause) filter (where cause_rank = 1) as root_cause,
        max(failed_flow) filter (where cause_rank = 1) as failed_flow,
        max(failed_table) filter (where cause_rank = 1) as failed_table,
        max(skipped_flows) filter (where cause_rank = 1) as skipped_flows,
        {{ lakeflow_monitor.max_by('error_message', 'attempt') }} as last_error_message,
        max(update_id) filter (where attempt = 1) as first_update_id,
        max(started_at) filter (where attempt = 1) as first_run_at,
        max(dbr_version) filter (where attempt = 1) as dbr_version,
        bool_or(attempt = 1 and (is_full_refresh or has_full_refresh_selection)) as is_full_refresh
    from failures
    group by pipeline_id, successes_so_far
),

successes as (
    select * from {{ ref('int_lakeflow__updates') }}
    where succeeded_at is not null
),

streaks_between_successes as (
    select
        streaks.*,
        last_good.update_id as last_good_update_id,
        last_good.started_at as last_good_run_at,
        case when last_good.dbr_version != streaks.dbr_version then last_good.dbr_version end as previous_dbr_version,
        case when next_good.update_id is not null then greatest(next_good.succeeded_at, streaks.last_failed_at) end as resolved_at
    from streaks
    left join successes as last_good
        on streaks.pipeline_id = last_good.pipeline_id and streaks.successes_so_far = last_good.successes_so_far
    left join successes as next_good
        on streaks.pipeline_id = next_good.pipeline_id and streaks.successes_so_far + 1 = next_good.successes_so_far
),

edits as (
    select
        streaks.pipeline_id,
        streaks.successes_so_far,
        max(actions.event_at) as edited_at
    from streaks_between_successes as streaks
    inner join {{ ref('stg_lakeflow__events') }} as actions on streaks.pipeline_id = actions.pipeline_id
    where
        actions.event_type = 'user_action'
        and actions.user_action = 'EDIT'
        and actions.event_at > streaks.last_good_run_at
        and actions.event_at <= streaks.first_run_at
    group by streaks.pipeline_id, streaks.successes_so_far
)

select
    streaks.*,
    edits.edited_at,
    -- Named after the success before it, so that neither a retry nor a late failure changes the id.
    md5(streaks.pipeline_id || '|' || coalesce(streaks.last_good_update_id, '')) as incident_id,
    case when streaks.resolved_at is null then 'open' else 'recovered' end as status,
    nullif(concat_ws(
        '; ',
        case when edits.edited_at is not null then 'the pipeline was edited' end,
        'the runtime went from ' || streaks.previous_dbr_version || ' to ' || streaks.dbr_version,
        case
            when streaks.is_full_refresh and streaks.first_update_id is distinct from streaks.last_good_update_id
                then 'it was a full refresh'
        end
    ), '') as what_changed
from streaks_between_successes as streaks
left join edits on streaks.pipeline_id = edits.pipeline_id and streaks.successes_so_far = edits.successes_so_far
