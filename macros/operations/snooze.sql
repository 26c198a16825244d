{% macro snooze(alert_id=none, rule=none, pipeline_id=none, pipeline_name=none, hours=none, starts_at=none, ends_at=none, by=none, reason=none) %}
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
    {% do print('Snoozed from ' ~ lakeflow_monitor.utc_text(start) ~ ' to ' ~ lakeflow_monitor.utc_text(end) ~ '. It hides ' ~ count
        ~ ' alert(s) now.') %}
{% endmacro %}
