-- One row per unbroken run of failed updates. Only a good update ends one: a cancellation does not.
{{ config(materialized='table') }}
{% set cause = ['error_class', 'error_message', 'root_cause_class', 'root_cause', 'failed_flow', 'failed_table',
    'skipped_flows'] %}

with updates as (
    select * from {{ ref('int_lakeflow__updates') }}
    where is_real
),

failures as (
    select
        *,
        row_number() over (partition by pipeline_id, good_updates_so_far order by update_number) as attempt,
        -- The first attempt that names an exception tells the cause.
        row_number() over (
            partition by pipeline_id, good_updates_so_far order by error_class is null, update_number
        ) as telling
    from updates
    where outcome = 'FAILED'
),

streaks as (
    select
        pipeline_id,
        good_updates_so_far,
        count(*) as attempts,
        count(*) filter (where trigger_cause = 'RETRY_ON_FAILURE') as retries,
        min(ended_at) as started_at,
        max(ended_at) as last_failed_at,
        bool_and(is_development) as is_development,
        {% for name in cause -%}
            max({{ name }}) filter (where telling = 1) as {{ name }},
        {% endfor -%}
        max(update_id) filter (where attempt = 1) as first_update_id,
        max(started_at) filter (where attempt = 1) as first_run_at,
        max(dbr_version) filter (where attempt = 1) as dbr_version,
        bool_or(attempt = 1 and (is_full_refresh or has_full_refresh_selection)) as is_full_refresh
    from failures
    group by pipeline_id, good_updates_so_far
),

good as (
    select * from updates
    where proved_good_at is not null
),

compared as (
    select
        streaks.*,
        last_good.update_id as last_good_update_id,
        last_good.started_at as last_good_run_at,
        case when last_good.dbr_version != streaks.dbr_version then last_good.dbr_version end as previous_dbr_version,
        case when next_good.update_id is not null then greatest(next_good.proved_good_at, streaks.last_failed_at) end
            as resolved_at
    from streaks
    left join good as last_good
        on streaks.pipeline_id = last_good.pipeline_id and streaks.good_updates_so_far = last_good.good_updates_so_far
    left join good as next_good
        on streaks.pipeline_id = next_good.pipeline_id and streaks.good_updates_so_far + 1 = next_good.good_updates_so_far
),

edits as (
    select
        compared.pipeline_id,
        compared.good_updates_so_far,
        max(actions.event_at) as edited_at
    from compared
    inner join {{ ref('user_actions') }} as actions on compared.pipeline_id = actions.pipeline_id
    where
        actions.action = 'EDIT'
        and actions.event_at > compared.last_good_run_at
        and actions.event_at <= compared.first_run_at
    group by compared.pipeline_id, compared.good_updates_so_far
)

select
    -- Named after the good update before it, so that neither a retry nor a late failure changes the id.
    md5(compared.pipeline_id || '|' || coalesce(compared.last_good_update_id, '')) as incident_id,
    compared.pipeline_id,
    pipelines.pipeline_name,
    case when compared.resolved_at is null then 'open' else 'recovered' end as status,
    compared.started_at,
    compared.last_failed_at,
    compared.resolved_at,
    compared.attempts,
    compared.retries,
    {% for name in cause -%}
        compared.{{ name }},
    {% endfor -%}
    compared.first_update_id,
    compared.last_good_update_id,
    edits.edited_at,
    nullif(concat_ws(
        '; ',
        case when edits.edited_at is not null then 'the pipeline was edited' end,
        'the runtime went from ' || compared.previous_dbr_version || ' to ' || compared.dbr_version,
        case
            when compared.is_full_refresh and compared.first_update_id is distinct from compared.last_good_update_id
                then 'it was a full refresh'
        end
    ), '') as what_changed,
    compared.is_development,
    pipelines.owner
from compared
inner join {{ ref('int_lakeflow__pipelines') }} as pipelines on compared.pipeline_id = pipelines.pipeline_id
left join edits on compared.pipeline_id = edits.pipeline_id and compared.good_updates_so_far = edits.good_updates_so_far
