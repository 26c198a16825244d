{#
    One row per grain, and every check true or null, in one statement. Each row that it returns names what failed.
    The scope is `all`, `latest_load`, or `audit` for a view of the whole history, which only the daily audit then tests.
#}
{% test lakeflow_invariants(model, grain, checks=[], scope='all', after_alerts=false) %}
    {{ lakeflow_monitor.audit_only() if scope == 'audit' }}
    {{ lakeflow_monitor.after_alerts() if after_alerts }}
    {% set rows = lakeflow_monitor.tested_relation(model) %}

    select
        {{ grain | join(', ') }},
        count(*) as row_count,
        concat_ws(
            '; ',
            {%- for check in checks %}
            case when bool_or(not ({{ check }})) then {{ lakeflow_monitor.literal(check) }} end,
            {%- endfor %}
            case when count(*) > 1 then {{ lakeflow_monitor.literal('one row per ' ~ grain | join(', ')) }} end
        ) as failed_check
    from {{ rows }}
    {%- if scope == 'latest_load' and not lakeflow_monitor.is_asked_for('audit') %}
    where loaded_at = (select max(loaded_at) from {{ rows }})
    {%- endif %}
    group by {{ grain | join(', ') }}
    having count(*) > 1{% for check in checks %} or bool_or(not ({{ check }})){% endfor %}
{% endtest %}
