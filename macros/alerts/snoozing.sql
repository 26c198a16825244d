{# What the operations snooze and unsnooze share. #}

{# The arguments that say which alerts are meant, as text. #}
{% macro snooze_selection(alert_id, rule, pipeline_id, pipeline_name) %}
    {% set selection = {} %}
    {% for name, value in {'alert_id': alert_id, 'rule': rule, 'pipeline_id': pipeline_id, 'pipeline_name': pipeline_name}.items() %}
        {% do selection.update({name: value | string | trim}) if value is not none and value | string | trim %}
    {% endfor %}
    {% if not selection %}
        {% do lakeflow_monitor.raise_error('Say which alerts are meant, with alert_id, rule, pipeline_id or pipeline_name. Nothing was changed.') %}
    {% endif %}
    {{ return(selection) }}
{% endmacro %}


{% macro snoozes_table() %}
    {% set snoozes = lakeflow_monitor.own_relation('alert_snoozes') %}
    {% if adapter.get_relation(snoozes.database, snoozes.schema, snoozes.identifier) is none %}
        {% do lakeflow_monitor.raise_error(snoozes ~ ' does not exist. Check --target, or run dbt build first.') %}
    {% endif %}
    {{ return(snoozes) }}
{% endmacro %}
