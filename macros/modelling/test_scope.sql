{# Whether the command names this selector or, where the package's selectors are not to hand, its tag or var. #}
{% macro is_asked_for(name) %}
    {{ return(invocation_args_dict.get('selector') == name or var('lakeflow_' ~ name, false) == true
        or 'tag:lakeflow_' ~ name in invocation_args_dict.get('select', []) | join(' ')) }}
{% endmacro %}


{# A condition for the rows of the latest load. An audit takes every row. #}
{% macro in_latest_load() -%}
    {%- set state = ref('int_lakeflow__collection_state') -%}
    {%- if lakeflow_monitor.is_asked_for('audit') -%}
        true
    {%- else -%}
        loaded_at >= (select max(state.archive_loaded_at) from {{ state }} as state)
    {%- endif -%}
{%- endmacro %}


{# A condition for times from the first hour that the latest load touched. #}
{% macro in_touched_hours(column) -%}
    {{ column }} >= (
        select min(touched.event_hour) from {{ ref('int_lakeflow__pipeline_hours') }} as touched
        where {{ lakeflow_monitor.in_latest_load() }}
    )
{%- endmacro %}
