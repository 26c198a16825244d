{# A struct from a dict of field names and expressions. #}
{% macro struct_of(fields) -%}
    {{ return(adapter.dispatch('struct_of', 'lakeflow_monitor')(fields)) }}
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


{% macro array_of(value) -%}
    {{ return(adapter.dispatch('array_of', 'lakeflow_monitor')(value)) }}
{%- endmacro %}

{% macro spark__array_of(value) -%}
    array({{ value }})
{%- endmacro %}

{% macro duckdb__array_of(value) -%}
    list_value({{ value }})
{%- endmacro %}


{# Aggregate: the largest distinct elements of all the arrays, in falling order. #}
{% macro largest_items(array, count) -%}
    {{ return(adapter.dispatch('largest_items', 'lakeflow_monitor')(array, count)) }}
{%- endmacro %}

{% macro spark__largest_items(array, count) -%}
    slice(sort_array(array_distinct(flatten(collect_list({{ array }}))), false), 1, {{ count }})
{%- endmacro %}

{% macro duckdb__largest_items(array, count) -%}
    list_slice(list_reverse_sort(list_distinct(flatten(
        coalesce(list({{ array }}) filter (where {{ array }} is not null), [])
    ))), 1, {{ count }})
{%- endmacro %}
