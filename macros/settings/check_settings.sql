{#
    The hook at the start. dbt also renders it while it parses, so a bad value stops any command before its first write.
    A command that may not collect can do without sources: collection checks again.
#}
{% macro check_settings() %}
    {% do lakeflow_monitor.warn_of_unknown_vars() if execute and model.resource_type == 'operation' %}
    {% for name in lakeflow_monitor.setting_defaults() %}
        {% do lakeflow_monitor.setting(name) %}
    {% endfor %}
    {% do lakeflow_monitor.grantees('analysts', 'on_call') %}
    {% set builds_all = flags.WHICH in ('build', 'run') and not invocation_args_dict.get('select') %}
    {% if lakeflow_monitor.has_sources() or builds_all %}
        {% do lakeflow_monitor.configured_sources() %}
    {% endif %}
{% endmacro %}


{# Only a warning, since the user's own models may read a var with our prefix. dbt 2 lists no vars but those of --vars. #}
{% macro warn_of_unknown_vars() %}
    {% set known = lakeflow_monitor.setting_defaults() | list
        + ['sources', 'custom_models', 'unit_tests', 'audit', 'pager', 'table_name', 'update_id'] %}
    {% set in_project = {} if lakeflow_monitor.is_dbt_2() else adapter.config.vars.to_dict() %}
    {% set given = invocation_args_dict.get('vars', {}) | list + in_project | list + (in_project.get('lakeflow_monitor') or {}) | list %}
    {% for name in given | map('string') | unique | sort if name.lower().startswith('lakeflow_') and name != 'lakeflow_monitor' %}
        {% if not (name.startswith('lakeflow_') and name[9:] in known) %}
            {% do exceptions.warn('lakeflow_monitor: The var ' ~ name ~ ' is unknown, and is ignored. Did you mean lakeflow_'
                ~ lakeflow_monitor.nearest_name(name[9:] | lower, known) ~ '? docs/reference.md lists them all.') %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# The name that shares the most pairs of neighbouring letters with the text, for its length. #}
{% macro nearest_name(text, names) %}
    {% set scores = [] %}
    {% for name in names %}
        {% set shared = zip(' ' ~ text, text ~ ' ') | map('join') | unique | select('in', ' ' ~ name ~ ' ') | list %}
        {% do scores.append({'name': name, 'score': shared | length / (text | length + name | length)}) %}
    {% endfor %}
    {{ return((scores | sort(attribute='score') | last).name) }}
{% endmacro %}
