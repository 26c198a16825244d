{% macro show_health() %}
    {% set rows = lakeflow_monitor.fetch('select coalesce(pipeline_name, pipeline_id) as name, health, health_reason from '
        ~ lakeflow_monitor.own_relation('run_health') ~ " order by health = 'healthy', health in ('degraded', 'unknown'), health, name") %}
    {% set width = ([8] + rows | map(attribute='name') | map('length') | list) | max %}
    {% for row in [{'name': 'pipeline', 'health': 'health', 'health_reason': 'reason'}] + rows %}
        {% do print(row.name.ljust(width) ~ '  ' ~ row.health.ljust(11) ~ '  ' ~ row.health_reason.split() | join(' ') | truncate(160)) %}
    {% endfor %}
    {% if not rows %}
        {% do print('(The logs hold no event yet.)') %}
    {% endif %}
{% endmacro %}
