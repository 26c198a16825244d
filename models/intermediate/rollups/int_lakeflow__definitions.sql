-- One row per pipeline and distinct definition of a flow or a dataset. Every update logs them all again, and keeps only
-- their keys. A row does not say when it applied, so it does not depend on the clock.
{{ config(unique_key=['pipeline_id', 'definition_key']) }}

select
    pipeline_id,
    definition_key,
    max(loaded_at) as loaded_at,
    max(case when event_type = 'flow_definition' then coalesce(flow_name, output_dataset) end) as flow_name,
    max(coalesce(origin_table, output_dataset, defined_dataset, flow_name)) as dataset_name,
    max(defined_parts) as defined_parts,
    max(plan_hash) as plan_hash
from {{ ref('stg_lakeflow__events') }}
where
    definition_key is not null
    {% if is_incremental() %}
        {% set loaded_until %}
            select coalesce(max(rolled.loaded_at), {{ lakeflow_monitor.from_micros(-1) }}) from {{ this }} as rolled
        {% endset %}
        and loaded_at > {{ lakeflow_monitor.time_bound(loaded_until) }}
    {% endif %}
group by pipeline_id, definition_key
