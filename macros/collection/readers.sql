{#
    Spark and Databricks read in parallel on dbt's threads. int_lakeflow__read_plan opens the inbox and gives each source
    to one of the reader models, and event_archive stores what they have read, with their positions and failures.

    They share the plan through dbt's `graph`, which lasts for one command. Asking the warehouse would take two statements
    a reader. A source that no reader has finished is read by event_archive itself.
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
    {% set newly_too_large = to_read | selectattr('name', 'in', plan.too_large) | list %}
    {% do lakeflow_monitor.note_reads(plan.inbox, 'started', lakeflow_monitor.whole_reads(to_read) + newly_too_large) %}
    {% do graph.update({'lakeflow_plan_' ~ invocation_id: plan}) %}
    {{ return('PLANNED ' ~ to_read | length ~ ' SOURCES') }}
{% endmacro %}


{# The plan of this command's readers; none when it was not shared out. #}
{% macro shared_plan() %}
    {{ return(graph.get('lakeflow_plan_' ~ invocation_id)) }}
{% endmacro %}


{% macro read_share(reader, archive) %}
    {% set plan = lakeflow_monitor.shared_plan() %}
    {% set share = plan.sources | selectattr('reader', 'eq', reader) | list if plan else [] %}
    {% if not share %}
        {{ return('IDLE') }}
    {% endif %}
    {% set whole = lakeflow_monitor.whole_reads(share) %}
    {% do lakeflow_monitor.read_sources(share, plan.inbox, archive, plan.clock) %}
    {% do lakeflow_monitor.note_reads(plan.inbox, 'finished', whole) %}
    {% for source in share %}
        {% do source.update({'is_read': true}) %}
    {% endfor %}
    {{ return('READ ' ~ share | rejectattr('failure') | list | length ~ ' OF ' ~ share | length ~ ' SOURCES') }}
{% endmacro %}


{# The sources whose read may be too large, and that could be read in slices instead. #}
{% macro whole_reads(sources) %}
    {% set whole = [] %}
    {% for source in sources if source.kind != 'files' and (source.is_sweep or source.window_start is none) %}
        {% do whole.append(source) %}
    {% endfor %}
    {{ return(whole) }}
{% endmacro %}


{#
    A read that times out takes its model with it, so only the inbox that is left can tell. These notes are its rows
    without a source_name. What one build has learnt from them it notes as started again, in case it dies too.
#}
{% macro note_reads(inbox, step, sources) %}
    {% set insert %}
        insert into {{ inbox }} (file_name, raw_text) values
        {%- for source in sources %}
        ('{{ step }}', {{ lakeflow_monitor.literal(source.name) }}){{ ',' if not loop.last }}
        {%- endfor %}
    {% endset %}
    {% do lakeflow_monitor.execute_write(insert) if sources %}
{% endmacro %}


{% macro unfinished_whole_reads(inbox) %}
    {% set query %}
        select raw_text as name from {{ inbox }}
        where source_name is null
        group by raw_text
        having not bool_or(file_name = 'finished')
    {% endset %}
    {{ return(lakeflow_monitor.fetch(query) | map(attribute='name') | list) }}
{% endmacro %}
