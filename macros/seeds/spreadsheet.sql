{# Numbers and times, as a spreadsheet saves them. #}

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
