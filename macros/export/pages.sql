{# A condition for the staged events that an export has to send. Without a position, as under `dbt show`, that is all. #}
{% macro is_to_export(events, position) -%}
    {%- if position -%}
        {{ events }}.event_at >= {{ lakeflow_monitor.from_micros(position.since_at) }}
        and {{ events }}.loaded_at > {{ lakeflow_monitor.from_micros(position.loaded_after_at) }}
        and {{ events }}.loaded_at <= {{ lakeflow_monitor.from_micros(position.loaded_until_at) }}
    {%- else -%}
        true
    {%- endif -%}
{%- endmacro %}


{# The end of a query that is read a page at a time, in the order of its unique column row_key. #}
{% macro export_page(page) -%}
    {%- if page -%}
        where row_key > {{ lakeflow_monitor.literal(page.after_key) }} order by row_key limit {{ page.size }}
    {%- endif -%}
{%- endmacro %}
