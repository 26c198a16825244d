-- One row per flow of a Lakeflow Connect pipeline: the table that it writes or, if it is only a helper, the one that it serves.
-- Connect names flows after catalog_schema_table, so main.shop.applier_main_shop_parts_cdc_flow writes main.shop.parts.
{{ config(materialized='table') }}
{% set ending = '_(snapshot_flow|cdc_flow|upsert|delete|staging)$' %}
{% set qualifier = '^([^.]+[.][^.]+[.])' %}

with flows as (
    select
        pipeline_id,
        flow_key,
        coalesce(
            max(origin_table) filter (where not contains(origin_table, 'cdc_staging_table')),
            max(output_dataset) filter (where not contains(output_dataset, 'cdc_staging_table')),
            flow_key
        ) as target_name,
        bool_or(is_snapshot) as is_snapshot,
        count(coalesce(rows_output, rows_upserted, rows_deleted)) > 0 as has_counts
    from {{ ref('int_lakeflow__flow_facts') }}
    where flow_key != ''
    group by pipeline_id, flow_key
),

named_flows as (
    select
        flows.*,
        coalesce(pipelines.is_gateway, false) as is_gateway,
        pipelines.is_ingestion,
        {{ lakeflow_monitor.full_name('flows.flow_key', 'pipelines.default_catalog', 'pipelines.default_schema') }} as own_name,
        {{ lakeflow_monitor.full_name('flows.target_name', 'pipelines.default_catalog', 'pipelines.default_schema') }} as full_name,
        {{ lakeflow_monitor.bare_name('flows.target_name') }} = {{ lakeflow_monitor.bare_name('flows.flow_key') }} as has_no_target,
        {{ lakeflow_monitor.regex_group('flows.flow_key', ending) }} as ending,
        regexp_replace(split_part(flows.flow_key, '.', -1), '{{ ending }}', '') as stem
    from flows
    inner join {{ ref('int_lakeflow__logged_pipelines') }} as pipelines on flows.pipeline_id = pipelines.pipeline_id
),

flows_with_forms as (
    select
        *,
        coalesce(is_snapshot or ending = 'cdc_flow', false) as has_phase,
        {{ lakeflow_monitor.has_suffix('stem', 'cdc_staging_table') }} as is_shared,
        {{ lakeflow_monitor.has_match('flow_key', '(^|[.])applier(_[^.]+){4}_flow$') }} as is_applier,
        {{ lakeflow_monitor.has_match('flow_key', '(^|[.])extractor(_[^.]+){4}_flow$') }} as is_extractor,
        coalesce(instr(stem, replace({{ lakeflow_monitor.regex_group('own_name', qualifier) }}, '.', '_')) = 1, false) as has_prefix,
        {{ lakeflow_monitor.regex_group('full_name', qualifier) }} as qualifier,
        case when has_no_target then regexp_replace(full_name, '{{ ending }}', '') else full_name end as trimmed_name
    from named_flows
),

-- In any other pipeline, extractor_log and orders_staging are the user's tables. An export that lacks the pipeline's type
-- still has names that only Connect gives.
connect_flows as (
    select
        *,
        -- A query connector splits a table's flow in up to three. A source's table can be called orders_staging too.
        coalesce(
            ending in ('upsert', 'delete', 'staging')
            and (
                bool_or(ending = 'upsert') over (partition by pipeline_id, stem)
                or (has_prefix and (bool_or(ending = 'delete') over (partition by pipeline_id, stem) or not has_counts))
            ),
            false
        ) as is_split,
        regexp_replace(split_part(trimmed_name, '.', -1), '^applier_', '') as last_part
    from flows_with_forms
    qualify
        is_gateway or is_ingestion
        or bool_or(is_applier or (has_prefix and (has_phase or ending = 'upsert'))) over (partition by pipeline_id)
        or (bool_or(is_shared) over (partition by pipeline_id) and bool_or(has_phase) over (partition by pipeline_id))
),

flows_with_roles as (
    select
        pipeline_id,
        flow_key,
        stem,
        is_shared,
        is_shared or (is_split and ending = 'staging')
        -- A gateway has no applier, so there a flow with an extractor's name is the one that counts.
        or (not is_gateway and left(stem, 10) = 'extractor_' and (is_extractor or bool_or(is_applier) over (partition by pipeline_id)))
            as is_helper,
        is_extractor and has_no_target as lacks_table,
        case
            when not (has_phase or is_applier or is_split) then full_name
            when left(last_part, length(qualifier)) = replace(qualifier, '.', '_')
                then qualifier || substr(last_part, length(qualifier) + 1)
            else trimmed_name
        end as table_name
    from connect_flows
),

tables as (
    select distinct
        pipeline_id,
        table_name
    from flows_with_roles
    where not is_helper and not lacks_table
)

-- An extractor is named after the source, whose table is the last part of its name.
select
    flows.pipeline_id,
    flows.flow_key,
    flows.is_helper,
    coalesce(tables.table_name, case when not flows.is_helper then flows.table_name end) as table_name
from flows_with_roles as flows
left join tables
    on
        flows.pipeline_id = tables.pipeline_id and (flows.is_helper or flows.lacks_table) and not flows.is_shared
        and (
            flows.table_name = tables.table_name
            or contains('_' || lower(flows.stem) || '.', '_' || {{ lakeflow_monitor.bare_name('tables.table_name') }} || '.')
        )
qualify row_number() over (
    partition by flows.pipeline_id, flows.flow_key
    order by
        flows.table_name = tables.table_name desc nulls last,
        length({{ lakeflow_monitor.bare_name('tables.table_name') }}) desc nulls last,
        contains(lower(flows.stem), '_' || lower(split_part(tables.table_name, '.', -2)) || '_') desc nulls last,
        tables.table_name asc nulls last
) = 1
