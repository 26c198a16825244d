{# The sentence that ends a first step where a gateway is not reading its database, and otherwise nothing. #}
{% macro retention_warning(is_gateway='true') -%}
    case when {{ is_gateway }} then ' Do not wait long: changes that the database drops from its log meanwhile are lost.' else '' end
{%- endmacro %}
