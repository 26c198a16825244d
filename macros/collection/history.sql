{#
    Databricks refuses a large read of a system table, and a long log can time out. So history can be read in slices of
    time, newest first. A pass starts where the newest events' window does, and ends in 1970. The first is the
    backfill, during which swept_at is null; the later ones are sweeps. The state holds a pass between builds:
      history_read_to       the start of the last slice that was stored; null between passes
      slice_seconds         the length of the next one
      history_paused_until  set before slices are read and cleared after, so it stays only if they kill the build
      longest_slice_*       the same for a ceiling on their length, which outlasts the pass
#}
{% macro first_slice_seconds() %}
    {{ return([60, (lakeflow_monitor.setting('slice_days') * 86400) | int] | max) }}
{% endmacro %}


{# The state of a source's pass once its newest events are read. #}
{% macro history_state(source, clock) %}
    {% set before = source.before %}
    {% set first_slice = lakeflow_monitor.first_slice_seconds() %}
    {% set new_pass = {'history_read_to': source.window_start or clock, 'slice_seconds': first_slice, 'history_paused_until': none} %}
    {% if not source.in_slices %}
        {{ return({'swept_at': clock if source.is_sweep or not source.is_known else before.swept_at}) }}
    {% elif source.starts_backfill %}
        {{ return(dict(new_pass, swept_at=none)) }}
    {% elif source.is_sweep_due and before.history_read_to is none %}
        {{ return(new_pass) }}
    {% endif %}
    {{ return({'slice_seconds': before.slice_seconds or first_slice}) }}
{% endmacro %}


{# The sources that have slices to read now, with backfills first. #}
{% macro sources_with_history(sources, state, clock) %}
    {% set backfills, sweeps = [], [] %}
    {% for source in sources if source.enabled and not source.failure and state[source.name].history_read_to is not none %}
        {% set row = state[source.name] %}
        {% if clock < (row.history_paused_until or 0) <= clock + lakeflow_monitor.history_pause() %}
            {% do lakeflow_monitor.add_remark(row, 'A build died while it read older events, so they wait for up to an hour.') %}
        {% else %}
            {% do (backfills if row.swept_at is none else sweeps).append(source) %}
        {% endif %}
    {% endfor %}
    {{ return(backfills + sweeps) }}
{% endmacro %}


{% macro history_pause() %}
    {{ return(3600 * 1000000) }}
{% endmacro %}


{# What is stored before slices are read. If one times out, the next builds go without, and then try a shorter one. #}
{% macro state_if_history_dies(state, sources, clock) %}
    {% set rows = dict(state) %}
    {% for source in sources %}
        {% set row = state[source.name] %}
        {% do rows.update({source.name: dict(row,
            history_paused_until=clock + lakeflow_monitor.history_pause(), slice_seconds=lakeflow_monitor.shorter_slice(row))}) %}
    {% endfor %}
    {{ return(rows) }}
{% endmacro %}


{% macro shorter_slice(row) %}
    {{ return([60, row.slice_seconds // 4] | max) }}
{% endmacro %}


{#
    A script catches neither a timeout nor every refusal. So before a slice is read, the state is stored as it should be if
    that slice kills the build: with a ceiling, or slices would grow to the same length again. The ceiling holds for the 395
    days that a system table keeps. Before those, a pass may hurry through what are most likely empty years.
#}
{% macro store_ceiling(row, state_if_dead, archive, clock) %}
    {% set shorter = lakeflow_monitor.shorter_slice(row) %}
    {% set ceiling = {
        'slice_seconds': shorter,
        'longest_slice_seconds': [shorter, row.longest_slice_seconds] | reject('none') | min,
        'longest_slice_from': [row.history_read_to - 395 * 86400 * 1000000, row.longest_slice_from] | reject('none') | min,
    } %}
    {% set rows = dict(state_if_dead) %}
    {% do rows.update({row.source_name: dict(rows[row.source_name], **ceiling)}) %}
    {% do lakeflow_monitor.store_state(rows, archive, clock) %}
{% endmacro %}


{# Reads slices until the time is up, stores their events, and only then the state that counts them as read. #}
{% macro collect_history(sources, state, archive, clock, loaded_at) %}
    {% set state_if_dead = lakeflow_monitor.state_if_history_dies(state, sources, clock) %}
    {% do lakeflow_monitor.open_inbox(archive) %}
    {% set deadline = lakeflow_monitor.now_micros() + lakeflow_monitor.setting('history_seconds') * 1000000 %}
    {% for source in sources %}
        {% do state[source.name].update({'history_paused_until': none}) %}
        {% if loop.first or lakeflow_monitor.now_micros() < deadline %}
            {% do lakeflow_monitor.read_slices(source, state[source.name], state_if_dead, archive, clock, deadline) %}
        {% endif %}
    {% endfor %}

    {% set arrivals = lakeflow_monitor.arrivals(archive, clock) %}
    {% for source in sources if source.name in arrivals.by_source %}
        {% set row, arrived = state[source.name], arrivals.by_source[source.name] %}
        {% do row.update(lakeflow_monitor.state_after_events(row, arrived, arrivals.excluded_ids)) %}
        {% for remark in lakeflow_monitor.read_remarks(source, arrived, arrivals.excluded_ids) %}
            {% do lakeflow_monitor.add_remark(row, remark) %}
        {% endfor %}
    {% endfor %}
    {% do lakeflow_monitor.store_arrivals(archive, arrivals.rows, arrivals.excluded_ids, loaded_at, is_first_load=false) %}
    {% do lakeflow_monitor.require_claim(archive) %}
    {% do lakeflow_monitor.store_state(state, archive, clock) %}
    {% do lakeflow_monitor.close_inbox(archive) %}
{% endmacro %}


{#
    Moves one source's pass on. A sweep takes one slice a build, unless it has fallen a whole period behind. A slice that
    fails is tried at a quarter of its length, and one that is quick makes the next four times as long.
#}
{% macro read_slices(source, row, state_if_dead, archive, clock, deadline) %}
    {% set is_sweep = row.swept_at is not none %}
    {% set is_leisurely = is_sweep and clock - row.swept_at < 2 * lakeflow_monitor.hours_setting('sweep_hours') %}
    {% set wanted = 1 if is_leisurely else lakeflow_monitor.setting('slices') %}
    {% set start_of_2020 = 1577836800 * 1000000 %}
    {% set progress = namespace(slices=0, failure=none, noted_seconds=none) %}

    {% for _ in range(1000) %}
        {% if row.longest_slice_seconds and row.history_read_to > row.longest_slice_from %}
            {% do row.update({'slice_seconds': [row.slice_seconds, row.longest_slice_seconds] | min}) %}
        {% endif %}
        {% if row.slice_seconds != progress.noted_seconds %}
            {% do lakeflow_monitor.store_ceiling(row, state_if_dead, archive, clock) %}
            {% set progress.noted_seconds = row.slice_seconds %}
        {% endif %}
        {% set started_at = lakeflow_monitor.now_micros() %}
        {% set start = row.history_read_to - row.slice_seconds * 1000000 %}
        {# No log is older, so the slice that reaches 2020 takes all the rest. #}
        {% set start = 0 if start < start_of_2020 else start %}
        {% set slice = dict(source, window_start=start, window_end=row.history_read_to, is_sweep=is_sweep) %}
        {% set reads = lakeflow_monitor.reads_of(slice) %}
        {% set outcome = lakeflow_monitor.read_into_inbox(reads, archive) if reads else {'failure': slice.failure, 'is_lasting': true} %}

        {% if not outcome.failure %}
            {% set is_quick = lakeflow_monitor.now_micros() - started_at < 15 * 1000000 and not progress.failure %}
            {% do row.update({'history_read_to': start or none, 'slice_seconds': row.slice_seconds * (4 if is_quick else 1)}) %}
            {% set progress.slices = progress.slices + 1 %}
        {% else %}
            {% set progress.failure = outcome.failure %}
            {% if outcome.is_lasting or row.slice_seconds == lakeflow_monitor.shorter_slice(row) %}
                {% break %}
            {% endif %}
            {% do row.update({'slice_seconds': lakeflow_monitor.shorter_slice(row)}) %}
        {% endif %}
        {% if row.history_read_to is none or progress.slices >= wanted or lakeflow_monitor.now_micros() >= deadline %}
            {% break %}
        {% endif %}
    {% endfor %}

    {% if row.history_read_to is none %}
        {% do row.update({'swept_at': clock, 'slice_seconds': lakeflow_monitor.first_slice_seconds()}) %}
    {% elif not progress.slices %}
        {% do lakeflow_monitor.add_remark(row, 'Its older events could not be read, and the next build tries again. ' ~ progress.failure) %}
    {% endif %}
{% endmacro %}


{% macro add_remark(row, remark) %}
    {% do row.update({'reason': [row.reason, remark] | select | join(' ')}) %}
{% endmacro %}
