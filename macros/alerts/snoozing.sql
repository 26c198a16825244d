{# What snooze and unsnooze do, as operations and in the command. Each of the first two returns what to tell the user. #}

{% macro start_snooze(alert_id=none, rule=none, pipeline_id=none, pipeline_name=none, hours=none, starts_at=none, ends_at=none, by=none, reason=none) %}
    {% set selection = lakeflow_monitor.snooze_selection(alert_id, rule, pipeline_id, pipeline_name) %}
    {% if (hours is none) == (ends_at is none) %}
        {% do lakeflow_monitor.raise_error('A snooze needs an end. Give either hours, such as 4, or ends_at, such as "2026-03-01T12:00:00Z".') %}
    {% elif not by or not reason %}
        {% do lakeflow_monitor.raise_error('Say who asks for this snooze and why, with by and reason.') %}
    {% endif %}
    {% set clock = lakeflow_monitor.setting('as_of') or lakeflow_monitor.now_micros() %}
    {% set start = lakeflow_monitor.parse_time('starts_at', starts_at) if starts_at else clock %}
    {% set end = lakeflow_monitor.parse_time('ends_at', ends_at) if hours is none
        else start + ([lakeflow_monitor.parse_number('hours', hours), 1000000] | min * 3600000000) | int %}
    {% if end <= [start, clock] | max %}
        {% do lakeflow_monitor.raise_error('The snooze would end at ' ~ lakeflow_monitor.utc_text(end) ~ ', which is past, or not after its start.') %}
    {% endif %}

    {% set snoozes = lakeflow_monitor.snoozes_table() %}
    {% set row = dict(selection, starts_at=start, ends_at=end, snoozed_by=by, reason=reason) %}
    {% set values %}
        select
            {%- for name, type in lakeflow_monitor.snooze_columns().items() %}
            {{ lakeflow_monitor.typed_literal(row.get(name), type) }} as {{ name }}{{ ',' if not loop.last }}
            {%- endfor %}
    {% endset %}
    {% set covered %}
        select count(*) as alerts from {{ lakeflow_monitor.own_relation('alerts') }} as open_alerts
        where {{ lakeflow_monitor.is_snoozed('open_alerts', '(' ~ values ~ ')') }}
    {% endset %}
    {% set count = lakeflow_monitor.fetch(covered)[0].alerts %}
    {% do lakeflow_monitor.execute_write('insert into ' ~ snoozes ~ ' (' ~ lakeflow_monitor.snooze_columns() | join(', ') ~ ') ' ~ values) %}
    {{ return('Snoozed from ' ~ lakeflow_monitor.utc_text(start) ~ ' to ' ~ lakeflow_monitor.utc_text(end) ~ '. It hides ' ~ count
        ~ ' alert(s) now.') }}
{% endmacro %}


{# A snooze is ended and not deleted, so that who asked for it and why is kept. #}
{% macro end_snoozes(alert_id=none, rule=none, pipeline_id=none, pipeline_name=none) %}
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
    {{ return('Ended ' ~ count ~ ' snooze(s).') }}
{% endmacro %}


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
