-- One row per thing that Databricks' inventory lists, and per part of it that cannot be read.
-- Every part is in this one table, since each table costs a build several statements.
{{ config(materialized='table') }}
{% set parts = lakeflow_monitor.inventory_parts() %}
{% set failures = lakeflow_monitor.inventory_failures(parts) %}
{% set readable = dict(parts.items() | rejectattr(0, 'in', failures)) %}

{{ lakeflow_monitor.no_rows(dict.fromkeys(['part', 'workspace_id', 'pipeline_id', 'fields', 'problem'], 'string')) }}

{% if readable %}
    union all
    select
        part,
        workspace_id,
        pipeline_id,
        fields,
        cast(null as string) as problem
    from ({{ lakeflow_monitor.inventory_rows(readable) }}) as listed
{% endif %}

{% for part, failure in failures.items() %}
    union all
    select
        '{{ part }}' as part,
        cast(null as string) as workspace_id,
        cast(null as string) as pipeline_id,
        cast(null as string) as fields,
        {{ lakeflow_monitor.literal('The inventory of ' ~ part ~ ' cannot be read, so its last reading applies, if there was one. Grant SELECT on '
            ~ parts[part].values() | join(' and ') ~ ', or set lakeflow_' ~ part ~ '_table to false. ' ~ failure) }} as problem
{% endfor %}

{% if failures and load_cached_relation(this) is not none %}
    -- Otherwise owners would come and go, and deleted pipelines would page again.
    union all
    select
        part,
        workspace_id,
        pipeline_id,
        fields,
        problem
    from {{ this }}
    where {{ lakeflow_monitor.is_in('part', failures | list) }} and problem is null
{% endif %}
