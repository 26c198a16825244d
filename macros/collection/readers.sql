{#
    Spark and Databricks read in parallel on dbt's threads. int_lakeflow__read_plan opens the inbox and gives each source
    to one of the reader models, and event_archive stores what they have read.

    Models can only talk through the database. They leave notes in the inbox: rows without a source_name, which have
    their kind in file_name and JSON in raw_text. A source that no reader reports on is read by event_archive itself.
#}
{% macro reader_names() %}
    {% set names = [] %}
    {% for number in range(1, 17) %}
        {% do names.append('int_lakeflow__reader_%02d' % number) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}


{% macro share_out_sources(archive) %}
    {% set plan = lakeflow_monitor.open_collection(archive) %}
    {% set readers = lakeflow_monitor.reader_names()[:lakeflow_monitor.setting('readers') | int] %}
    {% set to_read = plan.sources | selectattr('enabled') | rejectattr('failure') | list %}
    {# Taking turns in this order spreads the long reads over the readers. #}
    {% for source in to_read | sort(attribute='is_sweep,is_known') %}
        {% do source.update({'reader': loop.cycle(*readers)}) %}
    {% endfor %}
    {% do lakeflow_monitor.leave_note(plan.inbox, 'plan', plan) %}
    {% do adapter.cache_added(lakeflow_monitor.own_inbox(archive)) %}
    {{ return('PLANNED ' ~ to_read | length ~ ' SOURCES') }}
{% endmacro %}


{% macro read_share(reader, archive) %}
    {% set inbox = lakeflow_monitor.own_inbox(archive) %}
    {% if load_cached_relation(inbox) is none or reader not in lakeflow_monitor.reader_names()[:lakeflow_monitor.most_readers()] %}
        {{ return('IDLE') }}
    {% endif %}
    {% set plan = lakeflow_monitor.noted_plan(inbox) %}
    {% set share = plan.sources | selectattr('reader', 'eq', reader) | list %}
    {% if share %}
        {% do lakeflow_monitor.read_sources(share, inbox, archive, plan.clock) %}
        {% for source in share %}
            {% do source.update({'is_read': true, 'files': []}) %}
        {% endfor %}
        {% do lakeflow_monitor.leave_note(inbox, 'outcome', share) %}
    {% endif %}
    {{ return('READ ' ~ share | rejectattr('failure') | list | length ~ ' OF ' ~ share | length ~ ' SOURCES') }}
{% endmacro %}


{# How many readers can have a share. The others need not ask. #}
{% macro most_readers() %}
    {% set entries = lakeflow_monitor.configured_sources() | selectattr('enabled') | list %}
    {% set readers = lakeflow_monitor.setting('readers') | int %}
    {{ return(readers if entries | selectattr('kind', 'in', ['tables', 'tags']) | list else [readers, entries | length] | min) }}
{% endmacro %}


{# The plan that this command's readers worked from; none when it was not shared out. #}
{% macro plan_from_readers(archive) %}
    {% set inbox = lakeflow_monitor.own_inbox(archive) %}
    {% if load_cached_relation(inbox) is none %}
        {{ return(none) }}
    {% endif %}
    {% do adapter.cache_dropped(inbox) %}
    {{ return(lakeflow_monitor.noted_plan(inbox)) }}
{% endmacro %}


{#
    A read that times out takes its model with it, so only the inbox that is left can tell. The sources that were already
    in slices are named again, since that build may have been the one to learn it.
#}
{% macro unfinished_whole_reads(inbox) %}
    {% set names = [] %}
    {% for source in (lakeflow_monitor.noted_plan(inbox) or {}).get('sources', []) if source.get('reader') %}
        {% if source.in_slices or (not source.is_read and (source.is_sweep or source.window_start is none)) %}
            {% do names.append(source.name) %}
        {% endif %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}


{% macro leave_note(inbox, kind, content) %}
    {% do lakeflow_monitor.execute_write('insert into ' ~ inbox ~ ' (file_name, raw_text) values ('
        ~ lakeflow_monitor.literal(kind) ~ ', ' ~ lakeflow_monitor.literal(tojson(content)) ~ ')') %}
{% endmacro %}


{# The plan in an inbox, with each source as its reader left it. #}
{% macro noted_plan(inbox) %}
    {% set notes = lakeflow_monitor.fetch('select file_name as kind, raw_text from ' ~ inbox ~ ' where source_name is null') %}
    {% set outcomes = {} %}
    {% for note in notes if note.kind == 'outcome' %}
        {% for source in fromjson(note.raw_text) %}
            {% do outcomes.update({source.name: source}) %}
        {% endfor %}
    {% endfor %}
    {% for note in notes if note.kind == 'plan' %}
        {% set plan = fromjson(note.raw_text) %}
        {% for source in plan.sources %}
            {% do source.update(outcomes.get(source.name, {})) %}
        {% endfor %}
        {{ return(plan) }}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}
