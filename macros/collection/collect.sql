{#
    One collection. Every source is read into a scratch table, the inbox: by the readers, or here if they have not run.
    The rejected rows and the archive are written from it, and the state last, so a build that dies anywhere only
    repeats work. History that is read in slices follows, once the newest events are safe.
#}
{% macro collect(archive) %}
    {% set plan = lakeflow_monitor.shared_plan() or lakeflow_monitor.open_collection(archive) %}
    {% set clock = plan.clock %}
    {% do lakeflow_monitor.upgrade() if plan.is_outdated %}
    {% do lakeflow_monitor.drop_derived_models() if plan.has_archive_changed %}
    {% do lakeflow_monitor.read_sources(plan.sources | rejectattr('is_read') | list, plan.inbox, archive, clock) %}
    {% set arrivals = lakeflow_monitor.arrivals(plan.inbox, clock) %}

    {% set state = {} %}
    {% for source in plan.sources %}
        {% do state.update({source.name: lakeflow_monitor.next_state(source, arrivals, clock)}) %}
    {% endfor %}
    {% set changed_names = plan.sources | selectattr('has_changed') | map(attribute='name') | list %}
    {% set changed = arrivals.rows | selectattr('source_name', 'in', changed_names) | list %}
    {% do lakeflow_monitor.store_rejects(plan.inbox, changed, plan.loaded_at) %}
    {% do lakeflow_monitor.store_events(archive, plan.inbox, changed, arrivals.excluded_ids, plan.loaded_at, plan.is_first_load) %}

    {% set with_history = lakeflow_monitor.sources_with_history(plan.sources, state, clock) %}
    {% do lakeflow_monitor.store_state(lakeflow_monitor.state_if_history_dies(state, with_history, clock), plan.unlisted, archive, clock) %}
    {% do lakeflow_monitor.close_inbox(plan.inbox) %}
    {% if with_history %}
        {% do lakeflow_monitor.collect_history(with_history, state, archive, plan) %}
    {% endif %}
    {{ return(lakeflow_monitor.report_collection(state.values() | list, plan.is_first_load)) }}
{% endmacro %}


{# Plans a collection, and creates its inbox. #}
{% macro open_collection(archive) %}
    {% if load_cached_relation(lakeflow_monitor.own_relation('int_lakeflow__collection_state')) is none %}
        {% do lakeflow_monitor.raise_error('Collection has no state table yet. Select the archive with its parents: '
            ~ 'dbt build --select +event_archive') %}
    {% endif %}
    {% set wall_clock = lakeflow_monitor.now_micros() %}
    {% set clock = lakeflow_monitor.setting('as_of') or wall_clock %}
    {% set newest = lakeflow_monitor.newest_load(archive) if load_cached_relation(archive) else none %}
    {% set stored = lakeflow_monitor.stored_state() %}
    {% set is_rolled_back = lakeflow_monitor.is_rolled_back(stored, newest) %}
    {% if is_rolled_back and not flags.FULL_REFRESH %}
        {% do lakeflow_monitor.raise_error(archive ~ ' has lost events since the last build: it was dropped, emptied or restored. '
            ~ 'Run dbt build --full-refresh, which reads every source again and rebuilds the other models.') %}
    {% endif %}

    {% set too_large = lakeflow_monitor.clear_old_inboxes(archive) %}
    {% set sources = lakeflow_monitor.plan_sources(stored, clock, trust_state=not is_rolled_back, too_large=too_large) %}
    {{ return({
        'clock': clock,
        'loaded_at': [wall_clock, (newest or 0) + 1] | max,
        'is_first_load': newest is none,
        'has_archive_changed': newest is none or is_rolled_back,
        'is_outdated': stored.values() | rejectattr('format', 'eq', lakeflow_monitor.stored_format()) | list | length > 0,
        'sources': sources,
        'too_large': too_large,
        'unlisted': stored.values() | rejectattr('source_name', 'in', sources | map(attribute='name') | list) | list,
        'inbox': lakeflow_monitor.open_inbox(archive, is_first_load=newest is none),
    }) }}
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
