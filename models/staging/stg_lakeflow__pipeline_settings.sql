-- One row per row of the settings in force, and per line that cannot be read.
-- What cannot be read now keeps its last good reading, which is this table as the last build left it. Otherwise owners would
-- come and go, and pages would close although nothing has recovered.
-- The flag use_materialization_v2 of dbt-databricks loses that reading, since it empties a table before it builds it.
{{ config(materialized='table') }}
{% set stored = load_cached_relation(this) if execute else none %}
{% set stored_columns = get_columns_in_query('select * from ' ~ this) if stored is not none and stored.is_table else [] %}
{# Without render(), --empty would wipe the last good reading. #}
{% set setting_rows = ref('stg_lakeflow__setting_rows').render() %}
{% set plain_columns = ['pipeline_key', 'pipeline_name', 'workspace_id', 'table_name', 'is_from_table', 'is_pattern', 'pipeline_pattern',
    'table_pattern', 'owner', 'tier', 'environment', 'schedule', 'paired_gateway', 'depends_on', 'muted_until', 'is_retired'] %}
{# The values that outlast a cell that cannot be read. muted_until and is_retired do not, since they hide pages. #}
{% set lasting_columns = ['timezone', 'grace_seconds', 'expected_interval_seconds', 'is_continuous', 'heartbeat_seconds',
    'max_dropped_share', 'max_lag_seconds', 'anomaly_sensitivity'] %}

with new_rows as (
    select * from {{ setting_rows }}
),

last_rows as (
    {% if stored_columns -%}
        select
            {% for name in plain_columns + lasting_columns -%}
                {{ name if name in stored_columns else 'null as ' ~ name }},
            {% endfor -%}
            is_repeat
        from {{ this }}
        where pipeline_key is not null and not is_repeat
    {%- else -%}
        select {{ (plain_columns + lasting_columns) | join(', ') }} from new_rows
        where false
    {%- endif %}
),

-- The cells of a refused line may have shifted, so a pipeline's name counts wherever it stands.
refusals as (
    select
        is_from_table,
        bool_or(refused_text = '*') as is_whole,
        lower({{ dbt.listagg('refused_text', 'chr(10)') }}) as refused_text
    from new_rows
    where refused_text is not null
    group by is_from_table
),

-- Under an unchanged schedule even an empty value lasts, since an empty time zone is UTC.
settings as (
    select
        {% for name in plain_columns -%}
            new_rows.{{ name }},
        {% endfor -%}
        {% for name in lasting_columns -%}
            case
                when
                    contains(new_rows.unread_columns, '{{ name }}')
                    and (last_rows.{{ name }} is not null or last_rows.schedule = new_rows.schedule)
                    then last_rows.{{ name }}
                else new_rows.{{ name }}
            end as {{ name }},
        {% endfor -%}
        new_rows.problem || case
            when new_rows.refused_text is not null or new_rows.unread_columns != ''
                then ' Meanwhile the last good reading applies, if there was one.'
            else ''
        end as problem,
        new_rows.line_number
    from new_rows
    left join last_rows on {{ lakeflow_monitor.is_same_setting_row('new_rows', 'last_rows') }}
    union all
    select
        {% for name in plain_columns + lasting_columns -%}
            last_rows.{{ name }},
        {% endfor -%}
        cast(null as string) as problem,
        cast(null as bigint) as line_number
    from last_rows
    inner join refusals on last_rows.is_from_table = refusals.is_from_table
    left join new_rows on {{ lakeflow_monitor.is_same_setting_row('new_rows', 'last_rows') }}
    where new_rows.pipeline_key is null and (refusals.is_whole or contains(refusals.refused_text, lower(last_rows.pipeline_key)))
)

select
    *,
    -- Of repeated rows, the one that hides the least applies.
    row_number() over (
        partition by lower(pipeline_key), workspace_id, table_pattern, is_from_table
        order by
            coalesce(is_retired, false) asc, muted_until asc nulls first, expected_interval_seconds asc nulls last,
            schedule asc nulls last, owner asc nulls last, tier asc nulls last, pipeline_key asc, line_number asc nulls last
    ) > 1 as is_repeat,
    dense_rank() over (
        order by
            is_pattern asc, length(pipeline_key) desc nulls last, pipeline_pattern asc nulls last,
            contains(table_name, '*') asc nulls first, length(table_name) desc nulls first, table_pattern asc nulls first,
            workspace_id asc nulls last, is_from_table desc
    ) as precedence
from settings
