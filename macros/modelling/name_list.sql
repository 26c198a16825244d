{# An aggregate: the names in order, cut to a length that a message can carry. #}
{% macro name_list(name) -%}
    case
        when length({{ lakeflow_monitor.join_distinct(name) }}) <= 1000 then {{ lakeflow_monitor.join_distinct(name) }}
        else left({{ lakeflow_monitor.join_distinct(name) }}, 1000) || '... (' || cast(count(*) as string) || ' in all)'
    end
{%- endmacro %}
