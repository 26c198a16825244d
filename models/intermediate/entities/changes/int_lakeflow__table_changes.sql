-- One row per change to a table's columns, query or expectations: each definition against the one before it.
{{ config(materialized='ephemeral') }}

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
),

parts as (
    select
        successions.*,
        sides.is_new,
        {{ lakeflow_monitor.each_or_null('split(case when sides.is_new then defined_parts else old_parts end, chr(10))') }} as part
    from successions
    cross join (values (false), (true)) as sides (is_new)
    where successions.defined_parts != successions.old_parts
),

pairs as (
    select
        pipeline_id,
        update_id,
        table_name,
        flow_name,
        flow_count,
        changed_at,
        split_part(part, chr(9), 1) as name,
        max(split_part(part, chr(9), 2)) filter (where not is_new) as old_value,
        max(split_part(part, chr(9), 2)) filter (where is_new) as new_value
    from parts
    where split_part(part, chr(9), 1) != ''
    group by pipeline_id, update_id, table_name, flow_name, flow_count, changed_at, split_part(part, chr(9), 1)
),

differences as (
    select
        *,
        case when flow_name is null then 'expectation' else 'column' end as noun,
        case when old_value is null then 'added' when new_value is null then 'removed' else 'changed' end as verb
    from pairs
    where old_value is null or new_value is null or nullif(old_value, '') != nullif(new_value, '')
),

-- A struct that comes or goes stands for its fields, and flows that change alike make one change.
part_changes as (
    select
        parts.pipeline_id,
        parts.update_id,
        parts.table_name,
        parts.noun,
        parts.verb,
        parts.name,
        parts.old_value,
        parts.new_value,
        min(parts.changed_at) as changed_at,
        case
            when count(parts.flow_name) in (0, max(parts.flow_count)) then parts.table_name
            else parts.table_name || ', in flow ' || {{ lakeflow_monitor.join_distinct('parts.flow_name') }} || ','
        end as subject
    from differences as parts
    left join differences as structs
        on
            parts.pipeline_id = structs.pipeline_id and parts.update_id = structs.update_id and parts.flow_name = structs.flow_name
            and {{ lakeflow_monitor.regex_group('parts.name', '^(.+)[.]') }} = structs.name
            and parts.verb = structs.verb and structs.verb != 'changed'
    where structs.name is null
    group by parts.pipeline_id, parts.update_id, parts.table_name, parts.noun, parts.verb, parts.name, parts.old_value, parts.new_value
)

select
    pipeline_id,
    update_id,
    table_name,
    changed_at,
    case when noun = 'column' and verb = 'changed' then 'column_retyped' else noun || '_' || verb end as change_type,
    name,
    nullif(old_value, '') as old_value,
    nullif(new_value, '') as new_value,
    subject || case verb when 'added' then ' gained the ' when 'removed' then ' lost the ' else ' changed the ' end || noun as phrase,
    name || case when verb = 'changed' then ' from ' || old_value || ' to ' || new_value else '' end as phrase_object
from part_changes
union all
select
    pipeline_id,
    update_id,
    table_name,
    changed_at,
    'query_changed' as change_type,
    flow_name as name,
    old_plan_hash as old_value,
    plan_hash as new_value,
    'The query plan changed for the table' as phrase,
    table_name || case when flow_count > 1 then ' (flow ' || flow_name || ')' else '' end as phrase_object
from successions
where plan_hash != old_plan_hash
