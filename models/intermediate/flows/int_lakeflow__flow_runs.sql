-- One row per pipeline, update and flow, with the table that it writes. Views are left out: they never run.
with facts as (
    select
        flows.*,
        -- An export can begin after an update's definitions.
        coalesce(flows.definition, newest.definition) as known_definition
    from {{ ref('int_lakeflow__flow_facts') }} as flows
    left join {{ ref('int_lakeflow__pipeline_facts') }} as newest
        on flows.pipeline_id = newest.pipeline_id and flows.flow_key = newest.flow_key
    where not flows.is_view or coalesce(flows.rows_output, flows.rows_upserted, flows.rows_deleted, flows.rows_dropped) is not null
),

placed as (
    select
        facts.*,
        coalesce(updates.creation.default_catalog, pipelines.default_catalog) as default_catalog,
        coalesce(updates.creation.default_schema, pipelines.default_schema) as default_schema,
        updates.creation.is_validate_only is not true and updates.creation.is_explore_only is not true as is_counted,
        -- A flow that runs for months can have failed and recovered before.
        case when pipelines.is_continuous then facts.last_exception else facts.first_exception end as failure,
        case
            -- The shared staging table of a gateway is none of the user's.
            when facts.is_view or facts.flow_key = '' or {{ lakeflow_monitor.has_suffix('facts.flow_key', '.cdc_staging_table') }} then null
            else coalesce(
                facts.origin_table,
                case
                    when not {{ lakeflow_monitor.has_suffix('facts.known_definition.output_dataset', 'cdc_staging_table') }}
                        then nullif(facts.known_definition.output_dataset, facts.flow_key)
                end,
                regexp_replace(facts.flow_key, '_(snapshot|cdc)_flow$', '')
            )
        end as target_name,
        case
            when facts.latest_snapshot.snapshot_status = 'COMPLETED' then 'COMPLETED'
            when facts.latest_snapshot.event_at >= coalesce(facts.latest_status.event_at, facts.latest_snapshot.event_at)
                then case facts.latest_snapshot.snapshot_status
                    when 'FAILED' then 'FAILED' when 'CANCELED' then 'STOPPED'
                    else coalesce(
                        case when facts.ending.event_at = facts.latest_snapshot.event_at then facts.ending.flow_status end,
                        'RUNNING'
                    )
                end
            when facts.ending.event_at = facts.latest_status.event_at then facts.ending.flow_status
            else coalesce(facts.latest_status.flow_status, case when facts.started_at is not null then 'RUNNING' end)
        end as status
    from facts
    inner join {{ ref('int_lakeflow__pipelines') }} as pipelines on facts.pipeline_id = pipelines.pipeline_id
    left join {{ ref('int_lakeflow__update_facts') }} as updates
        on facts.pipeline_id = updates.pipeline_id and facts.update_key = updates.update_key
)

select
    pipeline_id,
    update_key,
    flow_key,
    loaded_at,
    status,
    is_counted,
    default_catalog,
    default_schema,
    started_at,
    last_event_at,
    last_report_at,
    last_change_at,
    first_id.flow_id as first_flow_id,
    last_id.flow_id as last_flow_id,
    rows_output,
    rows_upserted,
    rows_deleted,
    rows_dropped,
    bytes_output,
    executor_ms,
    failure.error_class,
    failure.error_message,
    failure.root_cause_class,
    failure.root_cause,
    backlog,
    latency,
    source_changed_at,
    recent_heartbeats,
    nullif(update_key, '') as update_id,
    nullif(flow_key, '') as flow_name,
    {{ lakeflow_monitor.full_name('target_name', 'default_catalog', 'default_schema') }} as table_name,
    definition is not null as is_defined,
    case
        when is_snapshot then 'snapshot'
        when {{ lakeflow_monitor.has_suffix('flow_key', '_cdc_flow') }} then 'cdc'
        when known_definition.flow_type in ('COMPLETE', 'MATERIALIZED_VIEW') then 'batch'
        when known_definition.flow_type is not null or has_running_counts then 'streaming'
        else 'batch'
    end as phase,
    case
        when status in ('COMPLETED', 'FAILED', 'SKIPPED', 'STOPPED', 'CANCELLED')
            then greatest(ending.event_at, latest_snapshot.event_at, started_at)
    end as ended_at,
    case when status = 'FAILED' then coalesce(failure.event_at, ending.event_at, last_report_at) end as failed_at
from placed
