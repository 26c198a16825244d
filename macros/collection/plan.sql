{#
    Every source to read, with what earlier builds know of it:
      window_start  events before it are read only by a sweep; none when the source is new
      is_sweep      whether to check the whole history against the archive
      failure       why it cannot be read, once that is known
      preview       'check' or 'docs' when the command only looks at the source; none in a build
    With a kind, only the entries of that key are planned.
#}
{% macro plan_sources(stored, clock, trust_state=true, kind=none, preview=none) %}
    {% set excluded = lakeflow_monitor.setting('exclude_pipelines') %}
    {% set lookback = (lakeflow_monitor.setting('lookback_hours') * 3600000000) | int %}
    {% set sweep = lakeflow_monitor.setting('sweep_hours') * 3600000000 %}
    {% set entries = lakeflow_monitor.configured_sources() %}
    {% set sources = lakeflow_monitor.discover(entries | selectattr('kind', 'eq', kind) | list if kind else entries, stored) %}

    {% for source in sources %}
        {% set signature = local_md5(tojson([source.kind, source.location, excluded | sort])) %}
        {% set before = stored.get(source.name, {}) %}
        {% set is_known = trust_state and before.get('signature') == signature and before.swept_at is not none %}
        {% set position = before.last_event_at if is_known else none %}
        {% set is_sweep = is_known and not 0 <= clock - before.swept_at < sweep %}
        {% do source.update({
            'enabled': source.enabled and source.location not in excluded | map('lower'),
            'signature': signature,
            'before': before,
            'is_known': is_known,
            'is_sweep': is_sweep,
            'window_start': none if position is none else [position, clock] | min - lookback,
            'failure': source.get('failure'),
            'preview': preview,
            'files': [],
            'file_marks': [],
            'bad_files': {},
            'has_changed': false,
        }) %}
    {% endfor %}
    {{ return(sources) }}
{% endmacro %}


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
                'found_by': entry.name, 'failure': failure}}) %}
        {% endfor %}
        {% if not failures %}
            {% do sources.update({entry.name: dict(entry, failure=search.failure)}) %}
        {% endif %}
    {% endfor %}
    {{ return(sources.values() | list) }}
{% endmacro %}
