-- One row per change to a table's columns, query or expectations: each definition against the one before it.
{{ config(materialized='ephemeral') }}

with redefinitions as (
    select * from {{ ref('int_lakeflow__redefinitions') }}
),

parts as (
    select
        redefinitions.*,
        sides.is_new,
        {{ lakeflow_monitor.each_or_null('split(case when sides.is_new then defined_parts else old_parts end, chr(10))') }} as part
    from redefinitions
    cross join (values (false), (true)) as sides (is_new)
    where redefinitions.defined_parts != redefinitions.old_parts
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
from redefinitions
where plan_hash != old_plan_hash
