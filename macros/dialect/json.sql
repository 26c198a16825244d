{# Text at a dotted path; null when the path is absent or the JSON is malformed. #}
{% macro json_text(column, path) -%}
    {{ return(adapter.dispatch('json_text', 'lakeflow_monitor')(column, '$.' ~ path)) }}
{%- endmacro %}

{% macro spark__json_text(column, path) -%}
    get_json_object({{ column }}, {{ lakeflow_monitor.literal(path) }})
{%- endmacro %}

{% macro duckdb__json_text(column, path) -%}
    try(json_extract_string({{ lakeflow_monitor.without_lone_surrogates(column) }}, {{ lakeflow_monitor.literal(path) }}))
{%- endmacro %}


{# In a JSON object of texts, the trimmed value of this key, in any case. Null when it is absent or blank. #}
{% macro json_text_in_any_case(column, key) -%}
    {{ return(adapter.dispatch('json_text_in_any_case', 'lakeflow_monitor')(column, lakeflow_monitor.literal(key | trim | lower))) }}
{%- endmacro %}

{% macro spark__json_text_in_any_case(column, key) -%}
    trim(array_min(map_values(map_filter(from_json({{ column }}, 'map<string, string>'), (k, v) -> lower(trim(k)) = {{ key }} and trim(v) != ''))))
{%- endmacro %}

{% macro duckdb__json_text_in_any_case(column, key) -%}
    trim(list_min(list_transform(
        map_entries(try(json_transform({{ column }}, '"map(varchar, varchar)"'))),
        lambda e: if(lower(trim(e.key)) = {{ key }} and trim(e.value) != '', e.value, null)
    )))
{%- endmacro %}


{# Whether the text is JSON; null when it is null. #}
{% macro is_json(column) -%}
    {{ return(adapter.dispatch('is_json', 'lakeflow_monitor')(column)) }}
{%- endmacro %}

{% macro spark__is_json(column) -%}
    case when {{ column }} is not null then {{ column }} = 'null' or get_json_object({{ column }}, '$') is not null end
{%- endmacro %}

{% macro duckdb__is_json(column) -%}
    json_valid({{ lakeflow_monitor.without_lone_surrogates(column) }})
{%- endmacro %}


{# DuckDB refuses JSON with half of a character, as a message that was cut short can have. Spark reads that half as "?". #}
{% macro without_lone_surrogates(column) -%}
    case when contains({{ column }}, '\ud') or contains({{ column }}, '\uD') then array_to_string(list_transform(
        regexp_extract_all({{ column }}, '(?is)\\ud[89ab]..\\ud[c-f]..|\\u....|\\.?|[^\\]+'),
        lambda piece: if(regexp_full_match(piece, '(?i)\\ud[89a-f]..'), '?', piece)
    ), '') else {{ column }} end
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
    try(json_transform({{ lakeflow_monitor.without_lone_surrogates(column) }}, '{{ tojson(shape) | replace(': null', ': "string"') }}'))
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


{# A JSON object's named fields as text, to be read as fields['name']. Null for anything but an object. #}
{% macro json_fields(column, names) -%}
    {{ return(adapter.dispatch('json_fields', 'lakeflow_monitor')(column, names)) }}
{%- endmacro %}

{% macro spark__json_fields(column, names) -%}
    from_json({{ column }}, 'map<string, string>')
{%- endmacro %}

{# DuckDB makes a struct three times as fast as a map. #}
{% macro duckdb__json_fields(column, names) -%}
    case when regexp_matches({{ column }}, '^\s*[{]') then {{ lakeflow_monitor.parse_json(column, dict.fromkeys(names)) }} end
{%- endmacro %}


{# The object's other fields that have a value, as a JSON object of texts. Null when there is none. #}
{% macro other_fields(column, fields, names) -%}
    {{ return(adapter.dispatch('other_fields', 'lakeflow_monitor')(column, fields, names)) }}
{%- endmacro %}

{% macro spark__other_fields(column, fields, names) -%}
    nullif(to_json(map_filter({{ fields }}, (k, v) -> v is not null and not {{ lakeflow_monitor.is_in('k', names) }})), '{}')
{%- endmacro %}

{% macro duckdb__other_fields(column, fields, names) -%}
    {%- set text = lakeflow_monitor.without_lone_surrogates(column) -%}
    case when not list_has_all({{ names | list }}, try(json_keys({{ text }}))) then
        nullif(cast(to_json(map_from_entries(list_filter(
            map_entries(try(json_transform({{ text }}, '"map(varchar, varchar)"'))),
            lambda e: e.value is not null and not {{ lakeflow_monitor.is_in('e.key', names) }}
        ))) as varchar), '{}')
    end
{%- endmacro %}


{# A JSON object as text, from a dict of field names and expressions. #}
{% macro json_of(fields) -%}
    cast(to_json({{ lakeflow_monitor.struct_of(fields) }}) as string)
{%- endmacro %}


{# The whole row of the table with this alias, as JSON text. #}
{% macro row_json(alias) -%}
    {{ return(adapter.dispatch('row_json', 'lakeflow_monitor')(alias)) }}
{%- endmacro %}

{% macro spark__row_json(alias) -%}
    to_json(struct({{ alias }}.*))
{%- endmacro %}

{% macro duckdb__row_json(alias) -%}
    cast(to_json({{ alias }}) as varchar)
{%- endmacro %}
