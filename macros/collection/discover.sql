{#
    Replaces each `tables` or `tags` entry with the sources that it finds. An entry written out by hand outranks the
    same source found, which is how one is switched off. An entry that finds nothing stays, so that it is reported.
#}
{% macro discover(entries, stored) %}
    {% set sources = {} %}
    {% for entry in entries if entry.kind not in ('tables', 'tags') or not entry.enabled %}
        {% do sources.update({entry.name: entry}) %}
    {% endfor %}
    {% set written = sources.values() | map(attribute='location') | map('lower') | list %}

    {% for entry in entries if entry.kind in ('tables', 'tags') and entry.enabled %}
        {% set kind = 'table' if entry.kind == 'tables' else 'pipeline_id' %}
        {% set search = lakeflow_monitor.find_tables(entry.location) if kind == 'table' else lakeflow_monitor.find_tagged_pipelines(entry.location) %}
        {% set failures = dict.fromkeys(search.found) %}

        {# A pipeline loses its tag on purpose. A log table that disappears is a fault. #}
        {% for row in stored.values() if row.found_by == entry.name and row.location not in failures %}
            {% if search.failure or kind == 'table' %}
                {% do failures.update({row.location: search.failure or 'The table is gone. If that is meant, add '
                    ~ '{table: ' ~ row.location ~ ', enabled: false} to lakeflow_sources.'}) %}
            {% endif %}
        {% endfor %}

        {% for location, failure in failures.items() if location | lower not in written and location not in sources %}
            {% do sources.update({location: {'name': location, 'kind': kind, 'location': location, 'enabled': true,
                'in_slices': entry.in_slices, 'found_by': entry.name, 'failure': failure}}) %}
        {% endfor %}
        {% if not failures %}
            {% do sources.update({entry.name: dict(entry, failure=search.failure)}) %}
        {% endif %}
    {% endfor %}
    {{ return(sources.values() | list) }}
{% endmacro %}
