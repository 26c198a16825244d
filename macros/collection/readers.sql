{#
    Spark and Databricks read in parallel on dbt's threads. int_lakeflow__read_plan opens the inbox, and writes a scratch
    table that gives each source to one of the reader models. A reader appends its events to the inbox, and then its sources
    to the plan again, as its reads left them. Readers only append, so they cannot conflict. event_archive stores what they
    have read, and itself reads any source that no reader has finished.
#}
{% macro reader_names() %}
    {% set names = [] %}
    {% for number in range(1, 17) %}
        {% do names.append('int_lakeflow__reader_%02d' % number) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}


{% macro working_readers() %}
    {{ return(lakeflow_monitor.reader_names()[:lakeflow_monitor.setting('readers') | int]) }}
{% endmacro %}


{% macro share_out_sources(archive) %}
    {% set sources = lakeflow_monitor.open_collection(archive, lakeflow_monitor.last_collection(archive)) %}
    {% set to_read = sources | selectattr('enabled') | rejectattr('failure') | list %}
    {# Taking turns in this order spreads the long reads over the readers. #}
    {% for source in to_read | sort(attribute='is_sweep,is_known') %}
        {% set is_whole = source.kind != 'files' and (source.is_sweep or source.window_start is none) %}
        {% do source.update({'reader': loop.cycle(*lakeflow_monitor.working_readers()), 'is_whole': is_whole}) %}
    {% endfor %}
    {% set plan = lakeflow_monitor.plan_table(archive) %}
    {% do lakeflow_monitor.execute_write('create table ' ~ plan ~ ' ' ~ lakeflow_monitor.scratch_layout() ~ ' as ' ~ lakeflow_monitor.plan_rows(sources)) %}
    {% do adapter.cache_added(plan) %}
    {{ return('PLANNED ' ~ to_read | length ~ ' SOURCES') }}
{% endmacro %}


{% macro read_share(reader, archive) %}
    {% set plan = load_cached_relation(lakeflow_monitor.plan_table(archive)) if reader in lakeflow_monitor.working_readers() else none %}
    {% set share = lakeflow_monitor.stored_plan(plan) | selectattr('reader', 'eq', reader) | list if plan else [] %}
    {% if not share %}
        {{ return('IDLE') }}
    {% endif %}
    {% do lakeflow_monitor.read_sources(share, archive) %}
    {% for source in share %}
        {% do source.update({'is_read': true, 'files': []}) %}
    {% endfor %}
    {% do lakeflow_monitor.execute_write('insert into ' ~ plan ~ ' ' ~ lakeflow_monitor.plan_rows(share)) %}
    {{ return('READ ' ~ share | rejectattr('failure') | list | length ~ ' OF ' ~ share | length ~ ' SOURCES') }}
{% endmacro %}


{% macro plan_table(archive) %}
    {% set inbox = lakeflow_monitor.inbox(archive) %}
    {{ return(inbox.incorporate(path={'identifier': inbox.identifier ~ '_plan'})) }}
{% endmacro %}


{% macro plan_rows(sources) %}
    select * from (values
        {%- for source in sources %}
        ({{ lakeflow_monitor.literal(tojson(source)) }}){{ ',' if not loop.last }}
        {%- endfor %}
    ) as sources (source_json)
{% endmacro %}


{# The sources of a plan, in their order. A reader's row stands for the one that was planned. #}
{% macro stored_plan(table) %}
    {% set rows = [] %}
    {% for row in lakeflow_monitor.fetch('select source_json from ' ~ table) %}
        {% do rows.append(fromjson(row.source_json)) %}
    {% endfor %}
    {{ return(rows | sort(attribute='is_read', reverse=true) | unique(attribute='position') | sort(attribute='position')) }}
{% endmacro %}


{#
    A read that times out takes its model with it, so only the plan that is left can tell which whole reads never finished.
    What a build has learnt in this way is in its own plan too, in case it dies before it stores the state.
#}
{% macro too_large_sources(table) %}
    {% set names = [] %}
    {% for source in lakeflow_monitor.stored_plan(table) if source.is_too_large or (source.is_whole and not source.is_read) %}
        {% do names.append(source.name) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}
