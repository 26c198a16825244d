{# A struct from a list of columns, or from a dict of field names and expressions. #}
{% macro struct_of(fields) -%}
    {{ return(adapter.dispatch('struct_of', 'lakeflow_monitor')(fields if fields is mapping else dict(zip(fields, fields)))) }}
{%- endmacro %}

{% macro spark__struct_of(fields) -%}
    named_struct({% for name, value in fields.items() %}'{{ name }}', {{ value }}{{ ', ' if not loop.last }}{% endfor %})
{%- endmacro %}

{% macro duckdb__struct_of(fields) -%}
    { {%- for name, value in fields.items() %}'{{ name }}': {{ value }}{{ ', ' if not loop.last }}{% endfor -%} }
{%- endmacro %}


{# Follows a table in a from clause: one row for each element of the array, as the column `item`. #}
{% macro explode(array, alias) -%}
    {{ return(adapter.dispatch('explode', 'lakeflow_monitor')(array, alias)) }}
{%- endmacro %}

{% macro spark__explode(array, alias) -%}
    cross join lateral explode({{ array }}) as {{ alias }} (item)
{%- endmacro %}

{% macro duckdb__explode(array, alias) -%}
    cross join unnest({{ array }}) as {{ alias }} (item)
{%- endmacro %}


{# The element at a position from 1, or from -1 at the end; null when there is none. #}
{% macro item_at(array, position) -%}
    {{ return(adapter.dispatch('item_at', 'lakeflow_monitor')(array, position)) }}
{%- endmacro %}

{% macro spark__item_at(array, position) -%}
    try_element_at({{ array }}, {{ position }})
{%- endmacro %}

{% macro duckdb__item_at(array, position) -%}
    list_extract({{ array }}, {{ position }})
{%- endmacro %}
