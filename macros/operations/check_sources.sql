{# Checks the whole set-up: the engine, each source, what the logs hold, and the system tables. macros/checks has the checks. #}
{% macro check_sources(write=false) %}
    {% set clock = lakeflow_monitor.setting('as_of') or lakeflow_monitor.now_micros() %}
    {% set results = [] %}
    {% do lakeflow_monitor.check_scripts(results) if target.type != 'duckdb' %}
    {% set has_catalog = lakeflow_monitor.check_catalog(results) if target.type == 'databricks' else true %}

    {% set sources = lakeflow_monitor.plan_sources({}, clock, preview='check') %}
    {% for source in sources %}
        {% do lakeflow_monitor.check_source(results, source, clock) %}
    {% endfor %}
    {% set readable = sources | selectattr('enabled') | rejectattr('failure') | list %}
    {% set has_inventory = lakeflow_monitor.check_inventory(results) %}
    {% for source in readable if source.kind == 'system_table' %}
        {% do lakeflow_monitor.check_system_table(results, source, readable, has_inventory, clock) %}
    {% endfor %}
    {% do lakeflow_monitor.check_log_contents(results, readable) %}
    {% do lakeflow_monitor.check_billing(results) %}
    {% do lakeflow_monitor.check_schemas(results, readable, write) if target.type != 'duckdb' and has_catalog %}

    {% set tally = [] %}
    {% for verdict in ('pass', 'warn', 'fail', 'skip') %}
        {% do tally.append(verdict | upper ~ '=' ~ results | select('eq', verdict) | list | length) %}
    {% endfor %}
    {% do log(tally | join(' '), info=true) %}
    {% set unreadable = sources | selectattr('enabled') | selectattr('failure') | map(attribute='name') | list %}
    {% if 'fail' in results %}
        {% do lakeflow_monitor.raise_error('These sources cannot be read: ' ~ unreadable | join(', ') if unreadable
            else 'A check failed. Its fix is printed above.') %}
    {% endif %}
{% endmacro %}
