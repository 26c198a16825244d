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


{#
    For a select list: one row for each element of the array, or one with null when it has none. On DuckDB this is several
    times faster than a join.
#}
{% macro each_or_null(array) -%}
    {{ return(adapter.dispatch('each_or_null', 'lakeflow_monitor')(array)) }}
{%- endmacro %}

{% macro spark__each_or_null(array) -%}
    explode_outer({{ array }})
{%- endmacro %}

{% macro duckdb__each_or_null(array) -%}
    unnest(case when len({{ array }}) > 0 then {{ array }} else [null] end)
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


{# An array of the whole numbers from the first to the last, which may not be the smaller. #}
{% macro numbers(first, last) -%}
    {{ return(adapter.dispatch('numbers', 'lakeflow_monitor')(first, last)) }}
{%- endmacro %}

{% macro spark__numbers(first, last) -%}
    sequence({{ first }}, {{ last }})
{%- endmacro %}

{% macro duckdb__numbers(first, last) -%}
    generate_series({{ first }}, {{ last }})
{%- endmacro %}


{# The texts of an array as they stand, joined by a separator, which is SQL. #}
{% macro join_items(array, separator) -%}
    {{ 'array_to_string' if target.type == 'duckdb' else 'array_join' }}({{ array }}, {{ separator }})
{%- endmacro %}


{# The texts of an array in order, joined by commas or by this separator; null when there is none. #}
{% macro join_sorted(array, separator="', '") -%}
    {%- set sorted = ('list_sort(' if target.type == 'duckdb' else 'sort_array(') ~ array ~ ')' -%}
    nullif({{ lakeflow_monitor.join_items(sorted, separator) }}, '')
{%- endmacro %}


{# An array of the expression's value for each element of the array, which it calls `item`. #}
{% macro map_items(array, expression) -%}
    {{ return(adapter.dispatch('map_items', 'lakeflow_monitor')(array, expression)) }}
{%- endmacro %}

{% macro spark__map_items(array, expression) -%}
    transform({{ array }}, item -> {{ expression }})
{%- endmacro %}

{% macro duckdb__map_items(array, expression) -%}
    list_transform({{ array }}, lambda item: {{ expression }})
{%- endmacro %}


{# Whether the condition holds for some element of the array, which it calls `item`; null for a null array. #}
{% macro any_item(array, condition) -%}
    {{ return(adapter.dispatch('any_item', 'lakeflow_monitor')(array, condition)) }}
{%- endmacro %}

{% macro spark__any_item(array, condition) -%}
    exists({{ array }}, item -> coalesce({{ condition }}, false))
{%- endmacro %}

{% macro duckdb__any_item(array, condition) -%}
    len(list_filter({{ array }}, lambda item: {{ condition }})) > 0
{%- endmacro %}
