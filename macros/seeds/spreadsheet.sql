{# Reading what a spreadsheet saves. #}

{# The cells of a seed. One that was never loaded is empty. #}
{% macro seed_cells(seed, wanted) %}
    {{ lakeflow_monitor.text_cells(seed if execute and load_cached_relation(seed) is not none else none, wanted) }}
{% endmacro %}


{# A table's wanted columns as trimmed text, whatever their case or order. A missing column is null, and no table gives no rows. #}
{% macro text_cells(table, wanted) %}
    {% set present = {} %}
    {% for name in (get_columns_in_query('select * from ' ~ table) if table else []) %}
        {% do present.update({lakeflow_monitor.column_key(name): lakeflow_monitor.as_text(lakeflow_monitor.quoted([name]))}) %}
    {% endfor %}
    {% set unknown = present | reject('in', wanted) | reject('in', ['note', 'notes']) | list %}
    select
        {%- for name in wanted %}
        nullif(trim({{ present.get(name, 'cast(null as string)') }}), '') as {{ name }},
        {%- endfor %}
        {{ lakeflow_monitor.literal(unknown | join(', ') or none) }} as unknown_columns,
        {{ (present | select('in', wanted) | list | length > 0) | lower }} as has_header
    {{ 'from ' ~ table if table else 'where false' }}
{% endmacro %}


{% macro column_key(header) %}
    {{ return(modules.re.sub('[^a-z0-9]+', '_', header | lower).strip('_')) }}
{% endmacro %}


{# 1.5, 1,5 or 5%. Null for 1,440 and 1.440, where the mark could mean decimals or thousands. #}
{% macro spreadsheet_number(text) -%}
    {%- set digits = lakeflow_monitor.regex_group(text, '^([0-9]{1,9}(?:[.,](?:[0-9]{1,2}|[0-9]{4,}))?|0?[.,][0-9]+) ?%?$') -%}
    try_cast(replace({{ digits }}, ',', '.') as double) / case when right({{ text }}, 1) = '%' then 100 else 1 end
{%- endmacro %}


{# 2026-03-31, 2026/3/31, 31.03.2026, 3/31/2026 or 31/3/2026, with or without a time. Null for 3/4/2026. #}
{% macro spreadsheet_time(text) -%}
    {%- set first = lakeflow_monitor.regex_group(text, '^([0-9]+)[-/.][0-9]+[-/.][0-9]+') -%}
    {%- set second = lakeflow_monitor.regex_group(text, '^[0-9]+[-/.]([0-9]+)[-/.][0-9]+') -%}
    {%- set third = lakeflow_monitor.regex_group(text, '^[0-9]+[-/.][0-9]+[-/.]([0-9]+)') -%}
    {%- set iso = "{} || '-' || lpad({}, 2, '0') || '-' || lpad({}, 2, '0')" -%}
    {%- set day -%}
        case
            when length({{ first }}) = 4 then {{ iso.format(first, second, third) }}
            when
                try_cast({{ first }} as int) > 12
                or try_cast({{ first }} as int) = try_cast({{ second }} as int)
                or contains(left({{ text }}, 3), '.')
                then {{ iso.format(third, second, first) }}
            when try_cast({{ second }} as int) > 12 then {{ iso.format(third, first, second) }}
        end
    {%- endset -%}
    {%- set time -%}
        case
            when not contains({{ text }}, ':') then '00:00:00'
            else lpad({{ lakeflow_monitor.regex_group(text, '[ T]([0-9]{1,2}:[0-9]{2})(:[0-9]{2})?Z?$') }}, 5, '0') || ':00'
        end
    {%- endset -%}
    coalesce({{ lakeflow_monitor.to_timestamp(text) }}, {{ lakeflow_monitor.to_timestamp('(' ~ day ~ " || ' ' || " ~ time ~ ')') }})
{%- endmacro %}
