{# Reads every enabled source into the inbox, and notes on each what failed. #}
{% macro read_sources(sources, archive) %}
    {% set reads = lakeflow_monitor.reads_of_all(sources) %}
    {% for read in reads if read.is_alone %}
        {% do lakeflow_monitor.read_group([read], archive) %}
    {% endfor %}
    {% for is_sweep, alike in reads | rejectattr('is_alone') | groupby('source.is_sweep') %}
        {% for group in alike | batch(lakeflow_monitor.setting('sources_per_statement') | int) %}
            {% do lakeflow_monitor.read_group(group, archive) %}
        {% endfor %}
    {% endfor %}

    {% for source in sources if source.kind == 'files' and source.enabled and not source.failure %}
        {% do lakeflow_monitor.finish_files(source) %}
    {% endfor %}
{% endmacro %}


{% macro reads_of_all(sources) %}
    {% set reads = [] %}
    {% for source in sources if source.enabled and not source.failure %}
        {% do reads.extend(lakeflow_monitor.reads_of(source)) %}
    {% endfor %}
    {{ return(reads) }}
{% endmacro %}


{% macro reads_of(source) %}
    {% if source.kind in ('pipeline_id', 'dataset') %}
        {{ return(lakeflow_monitor.event_log_reads(source)) }}
    {% elif source.kind == 'system_table' %}
        {{ return(lakeflow_monitor.system_table_reads(source)) }}
    {% elif source.kind in ('table', 'delta_path') %}
        {{ return(lakeflow_monitor.table_reads(source)) }}
    {% elif source.kind == 'files' %}
        {{ return(lakeflow_monitor.file_reads(source)) }}
    {% endif %}
    {{ return([]) }}
{% endmacro %}


{#
    One select over a source, or one of its files: see records_of. It is alone when it may not share a statement.
    With keeps_known_events, even a sweep copies the events that the archive has: see find_cut_rows.
#}
{% macro new_read(source, query, file=none, is_alone=false, keeps_known_events=false) %}
    {{ return({'source': source, 'query': query, 'file': file, 'is_alone': is_alone, 'keeps_known_events': keeps_known_events}) }}
{% endmacro %}


{# A failed statement wrote nothing, so its halves are tried in turn until the bad source stands alone. #}
{% macro read_group(reads, archive) %}
    {% set outcome = lakeflow_monitor.read_into_inbox(reads, archive) %}
    {% set source = reads[0].source %}
    {% if outcome.failure and reads | length > 1 %}
        {% for half in reads | slice(2) %}
            {% do lakeflow_monitor.read_group(half, archive) %}
        {% endfor %}
    {% elif outcome.failure %}
        {% set less = none if outcome.is_lasting else lakeflow_monitor.smaller_read(source, source.planned_at) %}
        {% if less %}
            {% do source.update(less) %}
            {% do lakeflow_monitor.read_sources([source], archive) %}
        {% else %}
            {% do lakeflow_monitor.note_failure(source, reads[0].file, outcome.failure) %}
        {% endif %}
    {% endif %}
{% endmacro %}


{# What to ask of a source whose read may have been too large. None when it was for the newest events alone. #}
{% macro smaller_read(source, clock) %}
    {% set newest = lakeflow_monitor.newest_window(clock) %}
    {% if source.kind == 'files' or source.starts_backfill %}
        {{ return(none) }}
    {% elif source.is_sweep %}
        {{ return({'is_sweep': false, 'in_slices': true}) }}
    {% endif %}
    {{ return(newest if not source.is_known or source.before.last_read_at < newest.window_start else none) }}
{% endmacro %}


{% macro note_failure(source, file, failure) %}
    {% do source.bad_files.update({file: failure}) if file else source.update({'failure': failure}) %}
{% endmacro %}


{# A sweep reads history again, so it drops the old events that the archive has before they are copied. #}
{% macro unseen_events(reads, archive) %}
    {% set source = reads[0].source %}
    select {{ lakeflow_monitor.inbox_columns() | join(', ') }}
    from ({{ lakeflow_monitor.normalised(reads) }}) as events
    {%- if source.is_sweep and not reads[0].keeps_known_events %}
    where
        reason is not null
        {%- if source.window_end is none %}
        or window_start is null
        or event_at >= window_start
        {%- endif %}
        or not exists (
            select 1 from {{ archive }} as archived
            where
                archived.pipeline_id = events.pipeline_id
                and archived.event_id = events.event_id
                and {{ lakeflow_monitor.is_in_window(source, 'archived.event_at') }}
                {%- if source.kind == 'pipeline_id' %}
                and archived.pipeline_id = {{ lakeflow_monitor.literal(source.location) }}
                {%- endif %}
        )
    {%- endif %}
{% endmacro %}
