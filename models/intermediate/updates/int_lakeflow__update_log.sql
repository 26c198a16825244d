-- One row per update: what its own events say, in flat columns.
with facts as (
    select
        *,
        coalesce(first_exception, last_exception) as exception_given
    from {{ ref('int_lakeflow__update_facts') }}
    where update_key != ''
)

select
    pipeline_id,
    update_key as update_id,
    loaded_at,
    request_id,
    first_event_at,
    last_event_at,
    creation.event_at as created_at,
    first_state_at,
    setup_at,
    running_at,
    first_progress_at,
    ending.event_at as ended_at,
    ending.update_state as outcome,
    latest_state.update_state as latest_state,
    creation.trigger_cause,
    runtime.dbr_version,
    event_count,
    error_count,
    exception_given.error_class,
    exception_given.root_cause_class,
    exception_given.root_cause,
    coalesce(exception_given.error_message, last_error.message, ending.message) as error_message,
    case when creation is not null then coalesce(creation.is_full_refresh, false) end as is_full_refresh,
    coalesce(creation.has_full_refresh_selection, false) as has_full_refresh_selection,
    coalesce(creation.is_validate_only, false) as is_validate_only,
    coalesce(creation.is_explore_only, false) as is_explore_only,
    creation.maintenance_id is not null as is_maintenance,
    coalesce(creation.is_development, false) as is_development,
    case when creation.has_config then coalesce(creation.is_continuous, false) end as is_continuous,
    case when creation.is_serverless then 'Serverless' when creation.has_config then 'Classic' end as compute_type
from facts
