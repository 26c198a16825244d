-- One row per pipeline and defined flow, over all updates: a rollup, see macros/modelling/increments.sql.
-- Events that define no flow share the key ''.
{{ config(materialized='lakeflow_increment', meta={'key': ['pipeline_id', 'flow_key']}) }}
{% set spec = ['is_continuous', 'default_catalog', 'default_schema', 'gateway_id', 'has_progress_events',
    'configured_heartbeat_seconds'] %}
{% set is_definition = "event_type = 'flow_definition' and coalesce(flow_type, '') != 'VIEW'" %}

with new_events as (
    select
        pipeline_id,
        coalesce(case when {{ is_definition }} then flow_name end, '') as flow_key,
        loaded_at,
        event_at as first_event_at,
        event_at as last_event_at,
        is_gateway,
        {{ lakeflow_monitor.stamped(['pipeline_name']) }} as newest_name,
        {{ lakeflow_monitor.stamped(spec, "is_stable and event_type = 'create_update' and has_config
            and is_validate_only is not true and is_explore_only is not true") }} as spec,
        {{ lakeflow_monitor.stamped(['output_dataset', 'flow_type'], is_definition) }} as definition
    from {{ ref('stg_lakeflow__events') }}
    where {{ lakeflow_monitor.is_newly_loaded() }}
),

parts as (
    {{ lakeflow_monitor.with_stored_rows('new_events') }}
)

select
    pipeline_id,
    flow_key,
    max(loaded_at) as loaded_at,
    min(first_event_at) as first_event_at,
    max(last_event_at) as last_event_at,
    bool_or(is_gateway) as is_gateway,
    max(newest_name) as newest_name,
    max(spec) as spec,
    max(definition) as definition
from parts
group by pipeline_id, flow_key
