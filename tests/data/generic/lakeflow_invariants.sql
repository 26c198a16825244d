{#
    One row per grain, and every check true or null, in one statement. The scope is `all`, `latest_load`, or `audit` for
    a view that reads the whole history.
#}
{% test lakeflow_invariants(model, grain, checks=[], scope='all') %}
    {% set is_loaded = lakeflow_monitor.in_latest_load() if scope == 'latest_load' else 'true' %}
    {% set is_broken = 'not (' ~ checks | join(') or not (') ~ ')' if checks else 'false' %}

    select
        {{ grain | join(', ') }},
        count(*) as row_count
    from {{ model }}
    where {{ lakeflow_monitor.is_asked_for('audit') | lower if scope == 'audit' else is_loaded }}
    group by {{ grain | join(', ') }}
    having count(*) > 1 or bool_or({{ is_broken }})
{% endtest %}
