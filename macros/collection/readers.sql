{#
    Spark and Databricks read in parallel on dbt's threads. int_lakeflow__read_plan opens the inbox, and writes a plan
    there that gives each source to one of the reader models. A reader appends its events to the inbox, and then its sources
    again, as its reads left them. Readers only append, so they cannot conflict. event_archive stores what they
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


{# Gives each source to a reader, and notes whether less could be asked of it. #}
{% macro share_out(sources) %}
    {# Taking turns in this order spreads the long reads over the readers. #}
    {% for source in sources | selectattr('enabled') | rejectattr('failure') | sort(attribute='is_sweep,is_known') %}
        {% set is_large = source.kind != 'files' and (source.window_start is none or lakeflow_monitor.smaller_read(source, source.planned_at) is not none) %}
        {% do source.update({'reader': loop.cycle(*lakeflow_monitor.working_readers()), 'is_large': is_large}) %}
    {% endfor %}
{% endmacro %}


{% macro plan_readers(archive) %}
    {% set sources = lakeflow_monitor.open_collection(archive, lakeflow_monitor.last_collection(archive)) %}
    {{ return('PLANNED ' ~ sources | selectattr('reader') | list | length ~ ' SOURCES') }}
{% endmacro %}


{% macro read_share(reader, archive) %}
    {% set plan = lakeflow_monitor.stored_plan(archive) if reader in lakeflow_monitor.working_readers() else [] %}
    {% set share = plan | selectattr('reader', 'eq', reader) | list %}
    {% if not share %}
        {{ return('IDLE') }}
    {% endif %}
    {% do lakeflow_monitor.read_sources(share, archive) %}
    {% for source in share %}
        {% do source.update({'is_read': true, 'files': []}) %}
    {% endfor %}
    {% do lakeflow_monitor.execute_write('insert into ' ~ lakeflow_monitor.inbox(archive) ~ ' ' ~ lakeflow_monitor.plan_rows(share)) %}
    {{ return('READ ' ~ share | rejectattr('failure') | list | length ~ ' OF ' ~ share | length ~ ' SOURCES') }}
{% endmacro %}


{# What follows the inbox's name to insert these sources. None stands for the build's claim. #}
{% macro plan_rows(sources) %}
    ({{ lakeflow_monitor.lasting_inbox_columns() | join(', ') }})
    select
        {%- for type in lakeflow_monitor.inbox_columns().values() %}
        cast(null as {{ type }}),
        {%- endfor %}
        {{ lakeflow_monitor.literal(invocation_id) }},
        source_json
    from (values
        {%- for source in sources %}
        ({{ lakeflow_monitor.literal(tojson(source) if source else none) }}){{ ',' if not loop.last }}
        {%- endfor %}
    ) as sources (source_json)
{% endmacro %}


{# The sources of this build's plan, or of any that was left, in their order. A reader's row stands for the one that was planned. #}
{% macro stored_plan(archive, of_any_build=false) %}
    {% set inbox = lakeflow_monitor.inbox(archive) %}
    {% set query %}
        select source_json from {{ inbox }}
        where source_json is not null and {{ 'true' if of_any_build else lakeflow_monitor.is_of_this_build() }}
    {% endset %}
    {% set rows = [] %}
    {% for row in (lakeflow_monitor.fetch(query) if target.type != 'duckdb' else []) %}
        {% do rows.append(fromjson(row.source_json)) %}
    {% endfor %}
    {{ return(rows | sort(attribute='is_read', reverse=true) | unique(attribute='position') | sort(attribute='position')) }}
{% endmacro %}


{#
    A read that times out, or whose error no script can catch, takes its model with it. So only the plan that is left can tell
    which large reads never finished. What a build has learnt in this way is in its own plan too, in case it dies before it
    stores the state.
#}
{% macro too_large_sources(archive) %}
    {% set names = [] %}
    {% for source in lakeflow_monitor.stored_plan(archive, of_any_build=true) if source.is_too_large or (source.is_large and not source.is_read) %}
        {% do names.append(source.name) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}
