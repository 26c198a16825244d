{% macro has_suffix(text, suffix) -%}
    right({{ text }}, {{ suffix | length }}) = {{ lakeflow_monitor.literal(suffix) }}
{%- endmacro %}


{# A table name completed with a catalog and a schema, as far as they are known. #}
{% macro full_name(name, catalog, schema) -%}
    case length({{ name }}) - length(replace({{ name }}, '.', ''))
        when 0 then concat_ws('.', {{ catalog }}, {{ schema }}, {{ name }})
        when 1 then concat_ws('.', {{ catalog }}, {{ name }})
        else {{ name }}
    end
{%- endmacro %}


{% macro bare_name(name) -%}
    lower(split_part({{ name }}, '.', -1))
{%- endmacro %}


{# An input of a flow is a name, or an object that holds one. #}
{% macro input_name(item) -%}
    replace(coalesce({{ lakeflow_monitor.regex_group(item, '^[{].*"name" *: *"([^"]+)"') }}, {{ item }}), '`', '')
{%- endmacro %}
