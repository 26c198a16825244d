{# Appends to the record of what was sent, in one statement. Each entry is a dict, with opened_at in microseconds. #}
{% macro record_notifications(entries) %}
    {% set insert %}
        insert into {{ lakeflow_monitor.own_relation('int_lakeflow__notifications') }}
            (event, alert_id, opened_at, rule, severity, address_digest, destination, labels, routes_digest, recorded_at)
        values
        {%- for entry in entries %}
            (
                {{ lakeflow_monitor.literal(entry.event) }},
                {{ lakeflow_monitor.literal(entry.alert_id) }},
                {{ lakeflow_monitor.from_micros(entry.opened_at) }},
                {{ lakeflow_monitor.literal(entry.rule) }},
                {{ lakeflow_monitor.literal(entry.severity) }},
                {{ lakeflow_monitor.literal(entry.address_digest) }},
                {{ lakeflow_monitor.literal(entry.destination) }},
                {{ lakeflow_monitor.literal(entry.labels) }},
                {{ lakeflow_monitor.literal(entry.routes_digest) }},
                {{ lakeflow_monitor.from_micros(lakeflow_monitor.setting('as_of') or lakeflow_monitor.now_micros()) }}
            ){{ ',' if not loop.last }}
        {%- endfor %}
    {% endset %}
    {% do run_query(insert) %}
{% endmacro %}
