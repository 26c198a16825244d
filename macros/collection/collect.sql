{#
    One collection. It has a materialization of its own, since dbt's `incremental` cannot run one statement per source.

    Every source is read into the inbox: by the readers, or here if they have not run. The rejected rows
    and the archive are written from it, and the state last, so a build that dies anywhere only repeats work. History
    that is read in slices follows, once the newest events are safe.
#}
{% macro collect(archive) %}
    {% set last = lakeflow_monitor.last_collection(archive) %}
    {% set sources = lakeflow_monitor.stored_plan(archive) or lakeflow_monitor.open_collection(archive, last) %}
    {% set clock = sources[0].planned_at %}
    {% set is_first_load = last.loaded_at is none %}
    {# Staging takes what is beyond its own newest loaded_at, so each load must be later than any before. #}
    {% set loaded_at = [lakeflow_monitor.now_micros(), (last.loaded_at or 0) + 1] | max %}

    {% do lakeflow_monitor.upgrade() if last.state.values() | rejectattr('format', 'eq', lakeflow_monitor.stored_format()) | list %}
    {% do lakeflow_monitor.drop_derived_models() if is_first_load or last.is_rolled_back %}
    {% do lakeflow_monitor.read_sources(sources | rejectattr('is_read') | list, archive) %}
    {% set arrivals = lakeflow_monitor.arrivals(archive, clock) %}

    {% set state = lakeflow_monitor.removed_sources(last.state, sources) %}
    {% for source in sources %}
        {% do state.update({source.name: lakeflow_monitor.next_state(source, arrivals, clock)}) %}
    {% endfor %}
    {% set changed_names = sources | selectattr('has_changed') | map(attribute='name') | list %}
    {% set changed = arrivals.rows | selectattr('source_name', 'in', changed_names) | list %}
    {% do lakeflow_monitor.store_arrivals(archive, changed, arrivals.excluded_ids, loaded_at, is_first_load) %}
    {% do lakeflow_monitor.require_claim(archive) %}

    {% set with_history = lakeflow_monitor.sources_with_history(sources, state, clock) %}
    {% do lakeflow_monitor.store_state(lakeflow_monitor.state_if_history_dies(state, with_history, clock), archive, clock) %}
    {% do lakeflow_monitor.close_inbox(archive) %}
    {% do lakeflow_monitor.collect_history(with_history, state, archive, clock, loaded_at + 1) if with_history %}
    {{ return(lakeflow_monitor.report_collection(state.values() | rejectattr('status', 'eq', 'removed') | list, is_first_load)) }}
{% endmacro %}


{# What earlier builds left: the state, the archive's newest loaded_at, and whether the archive has lost events since. #}
{% macro last_collection(archive) %}
    {% for name in ['int_lakeflow__collection_state'] + ([] if target.type == 'duckdb' else ['int_lakeflow__inbox']) %}
        {% if load_cached_relation(lakeflow_monitor.own_relation(name)) is none %}
            {% do lakeflow_monitor.raise_error('Collection has no table ' ~ name ~ ' yet. Select the archive with its parents: '
                ~ 'dbt build --select +event_archive') %}
        {% endif %}
    {% endfor %}
    {% set loaded_at = lakeflow_monitor.newest_load(archive) if load_cached_relation(archive) else none %}
    {% set state = lakeflow_monitor.stored_state() %}
    {% set is_rolled_back = lakeflow_monitor.is_rolled_back(state, loaded_at) %}
    {% if is_rolled_back and not flags.FULL_REFRESH %}
        {% do lakeflow_monitor.raise_error(archive ~ ' has lost events since the last build: it was dropped, emptied or restored. '
            ~ 'Run dbt build --full-refresh, which reads every source again and rebuilds the other models.') %}
    {% endif %}
    {{ return({'state': state, 'loaded_at': loaded_at, 'is_rolled_back': is_rolled_back}) }}
{% endmacro %}


{# Opens the inbox, and gives the sources to read. #}
{% macro open_collection(archive, last) %}
    {% set clock = lakeflow_monitor.setting('as_of') or lakeflow_monitor.now_micros() %}
    {% set too_large = lakeflow_monitor.too_large_sources(archive) %}
    {% set sources = lakeflow_monitor.plan_sources(last.state, clock, trust_state=not last.is_rolled_back, too_large=too_large) %}
    {% do lakeflow_monitor.share_out(sources) %}
    {% do lakeflow_monitor.open_inbox(archive, sources) %}
    {{ return(sources) }}
{% endmacro %}


{#
    Warns of each source with a problem. With none readable, an archive that holds events still has its alerts built, and
    the test lakeflow_a_source_is_readable fails the build.
#}
{% macro report_collection(state, is_first_load) %}
    {% set problems = [] %}
    {% for row in state if row.reason and row.status != 'disabled' %}
        {% do problems.append('Source "' ~ row.source_name ~ '" is ' ~ row.status ~ '. ' ~ row.reason) %}
    {% endfor %}
    {% set read = state | selectattr('status', 'in', ['ok', 'empty']) | list %}
    {% if is_first_load and not read %}
        {% do lakeflow_monitor.raise_error('No source could be read. Mend or enable one in lakeflow_sources; the archive is unchanged.\n'
            ~ problems | join('\n')) %}
    {% endif %}
    {% for problem in problems %}
        {% do exceptions.warn('lakeflow_monitor: ' ~ problem) %}
    {% endfor %}
    {{ return('READ ' ~ read | length ~ ' OF ' ~ state | length ~ ' SOURCES') }}
{% endmacro %}
