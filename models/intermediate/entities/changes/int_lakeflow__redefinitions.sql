-- One row per definition of a flow or a dataset that differs from the one before it, with both.
-- A table, since Spark would work it out again for each of its reader's six uses.
{{ config(materialized='table') }}

with redefined as (
    select pipeline_id from {{ ref('int_lakeflow__update_hours') }}
    group by pipeline_id
    having min(definitions_digest) != max(definitions_digest)
),

-- Nearly every update defines just what the one before it did, and is read no further.
new_hours as (
    select
        hours.pipeline_id,
        hours.update_key,
        hours.event_hour,
        updates.start_order
    from {{ ref('int_lakeflow__update_hours') }} as hours
    inner join redefined on hours.pipeline_id = redefined.pipeline_id
    inner join {{ ref('int_lakeflow__updates') }} as updates
        on hours.pipeline_id = updates.pipeline_id and hours.update_key = updates.update_id
    where updates.counts_for_health and not hours.is_after_clock and hours.definitions_digest is not null
    qualify
        hours.definitions_digest is distinct from
        lag(hours.definitions_digest) over (partition by hours.pipeline_id order by updates.start_order, hours.event_hour)
),

sightings as (
    select
        new_hours.pipeline_id,
        new_hours.update_key,
        new_hours.start_order,
        {{ lakeflow_monitor.each_or_null('hours.definitions') }} as sighting
    from new_hours
    inner join {{ ref('int_lakeflow__update_hours') }} as hours
        on
            new_hours.pipeline_id = hours.pipeline_id and new_hours.update_key = hours.update_key
            and new_hours.event_hour = hours.event_hour
),

-- A flow that has written to several tables goes by what each of its definitions says.
flows as (
    select
        pipeline_id,
        flow_name,
        case when count(*) = 1 then max(table_name) end as table_name,
        bool_and(is_helper) as is_helper
    from {{ ref('int_lakeflow__flows') }}
    group by pipeline_id, flow_name
),

definitions as (
    select
        sightings.pipeline_id,
        sightings.update_key as update_id,
        sightings.start_order,
        sightings.sighting.event_at as changed_at,
        definitions.definition_key,
        definitions.flow_name,
        definitions.defined_parts,
        definitions.plan_hash,
        coalesce(
            flows.table_name,
            {{ lakeflow_monitor.full_name('definitions.dataset_name', 'pipelines.default_catalog', 'pipelines.default_schema') }}
        ) as table_name
    from sightings
    inner join {{ ref('int_lakeflow__definitions') }} as definitions
        on sightings.pipeline_id = definitions.pipeline_id and sightings.sighting.definition_key = definitions.definition_key
    inner join {{ ref('int_lakeflow__pipelines') }} as pipelines on sightings.pipeline_id = pipelines.pipeline_id
    left join flows on definitions.pipeline_id = flows.pipeline_id and definitions.flow_name = flows.flow_name
    where definitions.dataset_name is not null and flows.is_helper is not true
),

-- Each flow is held against itself, and what a definition does not say is passed over.
successions as (
    select
        *,
        count(flow_name) over (partition by pipeline_id, update_id, table_name) as flow_count,
        lag(defined_parts) over (
            partition by pipeline_id, table_name, flow_name, defined_parts is null order by start_order, changed_at, definition_key
        ) as old_parts,
        lag(plan_hash) over (
            partition by pipeline_id, table_name, flow_name, plan_hash is null order by start_order, changed_at, definition_key
        ) as old_plan_hash
    from definitions
)

select
    pipeline_id,
    update_id,
    table_name,
    flow_name,
    flow_count,
    changed_at,
    old_parts,
    defined_parts,
    old_plan_hash,
    plan_hash
from successions
where defined_parts != old_parts or plan_hash != old_plan_hash
