-- One row per thing that Databricks' inventory lists, and per part of it that cannot be read.
-- It is built even where the model of a part's reading has failed, or has never been built.
-- depends_on: {{ ref('stg_lakeflow__pipelines_reading') }}
-- depends_on: {{ ref('stg_lakeflow__jobs_reading') }}
-- depends_on: {{ ref('stg_lakeflow__workspaces_reading') }}
-- depends_on: {{ ref('stg_lakeflow__lineage_reading') }}
{{ config(materialized='table') }}
{% set parts = lakeflow_monitor.inventory_parts() %}
{% set columns = dict.fromkeys(['part', 'workspace_id', 'pipeline_id', 'fields', 'problem'], 'string') %}

with readings as (
    {{ lakeflow_monitor.no_rows(lakeflow_monitor.reading_columns()) }}
    {% for part in parts %}
        union all
        {{ lakeflow_monitor.stored_rows('stg_lakeflow__' ~ part ~ '_reading', lakeflow_monitor.reading_columns()) }}
    {% endfor %}
),

parts as (
    {{ lakeflow_monitor.no_rows({'part': 'string', 'advice': 'string', 'is_selected': 'boolean'}) }}
    {% for part, tables in parts.items() %}
        union all
        select
            '{{ part }}' as part,
            {{ lakeflow_monitor.literal('Grant SELECT on ' ~ tables.values() | join(' and ') ~ ', or set lakeflow_' ~ part ~ '_table to false.') }} as advice,
            {{ ('model.lakeflow_monitor.stg_lakeflow__' ~ part ~ '_reading') in selected_resources }} as is_selected
    {% endfor %}
),

-- A reading that this command should have made, and did not, has failed in a way that no script could catch.
problems as (
    select
        parts.part,
        'The inventory of ' || parts.part || ' cannot be read, so its last reading applies, if there was one. ' || parts.advice || ' '
        || coalesce(
            outcomes.failure,
            'The log of the build has the error. If that is of too much data, set lakeflow_workspace_ids, or lower '
            || 'lakeflow_system_table_days or lakeflow_lineage_days.'
        ) as problem
    from parts
    left join readings as outcomes
        on
            parts.part = outcomes.part
            and outcomes.invocation_id is not null
            and (outcomes.invocation_id = '{{ invocation_id }}' or not parts.is_selected)
    where outcomes.part is null or outcomes.failure is not null
)

select
    part,
    workspace_id,
    pipeline_id,
    fields,
    cast(null as string) as problem
from readings
where invocation_id is null and part not in (select problems.part from problems)
union all
select
    part,
    cast(null as string) as workspace_id,
    cast(null as string) as pipeline_id,
    cast(null as string) as fields,
    problem
from problems

{% if parts %}
    -- Otherwise owners would come and go, and deleted pipelines would page again.
    union all
    select
        part,
        workspace_id,
        pipeline_id,
        fields,
        problem
    from ({{ lakeflow_monitor.stored_rows('stg_lakeflow__inventory', columns) }}) as last_rows
    where problem is null and part in (select problems.part from problems)
{% endif %}
