{# What the data tests share. They guard our own promises, such as grain and totals, and none may hold back a page. #}

{# Whether the command names this selector or, where the package's selectors are not to hand, its tag or var. #}
{% macro is_asked_for(name) %}
    {{ return(invocation_args_dict.get('selector') == name or var('lakeflow_' ~ name, false) == true
        or 'tag:lakeflow_' ~ name in invocation_args_dict.get('select', []) | join(' ')) }}
{% endmacro %}


{# For a test that reads the whole history. Our default selector leaves it out; a package has no selector, so there it is off. #}
{% macro audit_only() -%}
    {{ config(tags=['lakeflow_audit'], enabled=lakeflow_monitor.is_root_project() or var('lakeflow_audit', false) == true) }}
{%- endmacro %}


{# dbt build skips a model only for a test whose parents all lie above it. A test with this parent never skips alerts. #}
{% macro after_alerts() -%}
    -- depends_on: {{ ref('lakeflow_monitor', 'alerts') }}
{%- endmacro %}


{# A model above the one that a test refs. A ref of its own would make dbt select the test before the lower one exists. #}
{% macro upstream(name) -%}
    {{ lakeflow_monitor.own_relation(name) if execute }}
{%- endmacro %}


{# A condition for the times that the latest load can have changed. An audit takes all of them. #}
{% macro in_latest_hours(column) -%}
    {%- set events = lakeflow_monitor.upstream('stg_lakeflow__events') -%}
    {%- if lakeflow_monitor.is_asked_for('audit') -%}
        true
    {%- else -%}
        {{ column }} >= (select min(event_hour) from {{ events }} where loaded_at = (select max(loaded_at) from {{ events }}))
    {%- endif -%}
{%- endmacro %}


{# Our tests look at our model, even where the user's project has another of the same name. #}
{% macro tested_relation(relation) %}
    {% if model.package_name == 'lakeflow_monitor' and model.file_key_name.startswith('models.') %}
        {{ return(get_where_subquery(ref('lakeflow_monitor', model.file_key_name.split('.')[1]))) }}
    {% endif %}
    {{ return(relation) }}
{% endmacro %}
