{# Text at a dotted path; null when the path is absent or the JSON is malformed. #}
{% macro json_text(column, path) -%}
    {{ return(adapter.dispatch('json_text', 'lakeflow_monitor')(column, '$.' ~ path)) }}
{%- endmacro %}

{% macro spark__json_text(column, path) -%}
    get_json_object({{ column }}, {{ lakeflow_monitor.literal(path) }})
{%- endmacro %}

{% macro duckdb__json_text(column, path) -%}
    try(json_extract_string({{ column }}, {{ lakeflow_monitor.literal(path) }}))
{%- endmacro %}


{#
    JSON text as a struct, read by name in one pass. A shape is a dict of shapes, a list of one shape, or the name of a
    type. A field without a shape is text: an object there comes back as JSON.
#}
{% macro parse_json(column, shape) -%}
    {{ return(adapter.dispatch('parse_json', 'lakeflow_monitor')(column, shape)) }}
{%- endmacro %}

{% macro spark__parse_json(column, shape) -%}
    from_json({{ column }}, '{{ lakeflow_monitor.spark_type(shape) }}')
{%- endmacro %}

{% macro duckdb__parse_json(column, shape) -%}
    try(json_transform({{ column }}, '{{ tojson(shape) | replace(': null', ': "string"') }}'))
{%- endmacro %}

{% macro spark_type(shape) -%}
    {%- if shape is mapping -%}
        struct<{% for name, inner in shape.items() -%}
            `{{ name }}`: {{ lakeflow_monitor.spark_type(inner) }}{{ ', ' if not loop.last }}
        {%- endfor %}>
    {%- elif shape is none or shape is string -%}
        {{ shape or 'string' }}
    {%- else -%}
        array<{{ lakeflow_monitor.spark_type(shape[0]) }}>
    {%- endif -%}
{%- endmacro %}


{# A JSON object as a map from its keys to text; null for anything else. #}
{% macro json_fields(column) -%}
    {{ return(adapter.dispatch('json_fields', 'lakeflow_monitor')(column)) }}
{%- endmacro %}

{% macro spark__json_fields(column) -%}
    from_json({{ column }}, 'map<string, string>')
{%- endmacro %}

{% macro duckdb__json_fields(column) -%}
    try(json_transform({{ column }}, '"map(varchar, varchar)"'))
{%- endmacro %}


{# The entries of such a map that have a value and none of the given names, as JSON; null when there is none. #}
{% macro other_fields(fields, names) -%}
    {{ return(adapter.dispatch('other_fields', 'lakeflow_monitor')(fields, names)) }}
{%- endmacro %}

{% macro spark__other_fields(fields, names) -%}
    nullif(to_json(map_filter({{ fields }}, (k, v) -> v is not null and not {{ lakeflow_monitor.is_among('k', names) }})), '{}')
{%- endmacro %}

{% macro duckdb__other_fields(fields, names) -%}
    case when not list_has_all({{ names | list }}, map_keys({{ fields }})) then
        nullif(cast(to_json(map_from_entries(list_filter(
            map_entries({{ fields }}), lambda e: e.value is not null and not {{ lakeflow_monitor.is_among('e.key', names) }}
        ))) as varchar), '{}')
    end
{%- endmacro %}
