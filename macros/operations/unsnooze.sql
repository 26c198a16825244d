{# A snooze is ended and not deleted, so that who asked for it and why is kept. #}
{% macro unsnooze(alert_id=none, rule=none, pipeline_id=none, pipeline_name=none) %}
    {% set selection = lakeflow_monitor.snooze_selection(alert_id, rule, pipeline_id, pipeline_name) %}
    {% set snoozes = lakeflow_monitor.snoozes_table() %}
    {% set clock = lakeflow_monitor.wall_clock() %}
    {% set is_meant %}
        ends_at > {{ clock }}
        {%- for name, value in selection.items() %} and lower(trim({{ name }})) = lower({{ lakeflow_monitor.literal(value) }}){% endfor %}
    {% endset %}
    {% set count = lakeflow_monitor.fetch('select count(*) as snoozes from ' ~ snoozes ~ ' where ' ~ is_meant)[0].snoozes %}
    {% if not count %}
        {% do lakeflow_monitor.raise_error('No snooze that has yet to end has these values. Give them as ' ~ snoozes ~ ' has them.') %}
    {% endif %}
    {% do lakeflow_monitor.execute_write('update ' ~ snoozes ~ ' set ends_at = ' ~ clock ~ ' where ' ~ is_meant) %}
    {% do print('Ended ' ~ count ~ ' snooze(s).') %}
{% endmacro %}
