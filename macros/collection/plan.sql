{#
    Every source to read, with what earlier builds know of it:
      window_start     events before it are read only by a sweep or in slices; none to read everything
      window_end       the end of a slice of history; none otherwise
      is_sweep         whether to check history against the archive: all of it, or that slice
      in_slices        whether its history is read in slices, after the newest events are stored
      starts_backfill  whether this build leaves unread history before window_start
      failure          why it cannot be read, once that is known
      preview          'check' or 'docs' when the command only looks at the source; none in a build
      reader           on Spark and Databricks, the model that reads it; is_large if less could be asked of it
    With a kind, only the entries of that key are planned. too_large names the sources whose large read never finished.
#}
{% macro plan_sources(stored, clock, trust_state=true, kind=none, preview=none, too_large=[]) %}
    {% set excluded = lakeflow_monitor.setting('exclude_pipelines') %}
    {% set workspaces = lakeflow_monitor.setting('workspace_ids') %}
    {% set sweep = lakeflow_monitor.hours_setting('sweep_hours') %}
    {% set entries = lakeflow_monitor.configured_sources() %}
    {% set sources = lakeflow_monitor.discover(entries | selectattr('kind', 'eq', kind) | list if kind else entries, stored) %}

    {% for source in sources %}
        {# A source is read whole again when its location changes, or what is filtered out of it. #}
        {% set filters = [excluded | sort] + (workspaces | sort if source.kind == 'system_table' else []) %}
        {% set signature = local_md5(tojson([source.kind, source.location] + filters)) %}
        {% set before = stored.get(source.name, {}) %}
        {% set is_known = trust_state and before.get('signature') == signature and before.last_read_at is not none %}
        {% do source.update({
            'enabled': source.enabled and source.location not in excluded | map('lower'),
            'position': loop.index,
            'planned_at': clock,
            'signature': signature,
            'before': before,
            'is_known': is_known,
            'is_sweep_due': is_known and before.swept_at is not none and not 0 <= clock - before.swept_at < sweep,
            'is_sweep': false,
            'in_slices': source.kind != 'files' and preview != 'docs'
                and (source.in_slices or source.name in too_large or before.get('slice_seconds') is not none),
            'window_end': none,
            'failure': source.get('failure'),
            'preview': preview,
            'files': [],
            'file_marks': [],
            'bad_files': {},
            'reader': none,
            'is_large': false,
            'is_too_large': source.name in too_large,
            'is_read': false,
            'has_changed': false,
        }) %}
        {% do source.update(lakeflow_monitor.recent_window(source, clock)) %}
        {% if source.kind == 'system_table' and source.enabled %}
            {% do source.update(lakeflow_monitor.find_system_table(source.location)) %}
        {% endif %}
    {% endfor %}
    {% for source in lakeflow_monitor.whole_sweeps(sources, clock) %}
        {% do source.update({'is_sweep': true}) %}
    {% endfor %}
    {{ return(sources) }}
{% endmacro %}


{#
    Where this build's read starts: the lookback before the source's newest event, since events can arrive late. For a
    source in slices it is bounded, however long ago the last read was.
#}
{% macro recent_window(source, clock) %}
    {% set lookback = lakeflow_monitor.hours_setting('lookback_hours') %}
    {% set position = source.before.last_event_at if source.is_known else none %}
    {% set start = none if position is none else [position, clock] | min - lookback %}
    {% if not source.in_slices %}
        {{ return({'window_start': start, 'starts_backfill': false}) }}
    {% endif %}

    {% set earliest = clock - [lakeflow_monitor.first_slice_seconds(), 86400] | max * 1000000 %}
    {% set newest = lakeflow_monitor.newest_window(clock) %}
    {% if not source.is_known or source.before.last_read_at < (newest.window_start if source.is_too_large else earliest) %}
        {{ return(newest) }}
    {% endif %}
    {{ return({'window_start': [start or 0, earliest - lookback] | max, 'starts_backfill': false}) }}
{% endmacro %}


{# The lookback alone, with everything before it left to a backfill. #}
{% macro newest_window(clock) %}
    {{ return({'window_start': clock - lakeflow_monitor.hours_setting('lookback_hours'), 'starts_backfill': true, 'in_slices': true}) }}
{% endmacro %}


{#
    The sources to sweep whole in this build. Those that fall due together take turns, longest unswept first, at twice
    the pace that gets through all of them in lakeflow_sweep_hours. One that was unreadable catches up first.
#}
{% macro whole_sweeps(sources, clock) %}
    {% set sweep = lakeflow_monitor.hours_setting('sweep_hours') %}
    {% set due = sources | selectattr('is_sweep_due') | selectattr('enabled') | rejectattr('in_slices') | list %}
    {% if not due or not sweep %}
        {{ return(due) }}
    {% endif %}
    {% set since_last_build = (clock - due[0].before.collected_at) | abs %}
    {% set turns = [1, (2 * sources | length * since_last_build / sweep) | round(method='ceil') | int] | max %}
    {% set waiting = due | rejectattr('kind', 'eq', 'files') | rejectattr('before.status', 'eq', 'unreadable') | sort(attribute='before.swept_at') %}
    {{ return(due | selectattr('kind', 'eq', 'files') | list + waiting[:turns]) }}
{% endmacro %}


{# A var in hours, as microseconds. #}
{% macro hours_setting(name) %}
    {{ return((lakeflow_monitor.setting(name) * 3600000000) | int) }}
{% endmacro %}
