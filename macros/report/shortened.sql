{% macro shortened(text, characters) -%}
    case when length({{ text }}) > {{ characters }} then left({{ text }}, {{ characters }}) || '...' else {{ text }} end
{%- endmacro %}
