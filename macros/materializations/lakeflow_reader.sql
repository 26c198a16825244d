{#
    Builds int_lakeflow__file_reads. A Python model cannot read vars or call macros, so it finds the changed files in a
    temporary table. It runs outside a transaction, which its first bad file would abort.
#}
{% materialization lakeflow_reader, adapter='duckdb', supported_languages=['python'] %}
    {% set relation = this.incorporate(type='table') %}
    {% set existing = load_cached_relation(this) %}
    {% set files = [] if flags.EMPTY else lakeflow_monitor.files_for_reader() %}
    {% set columns = dict.fromkeys(['file_name', 'mark', 'form', 'failure', 'raw_text', 'problem'], 'string') %}

    {% do lakeflow_monitor.run_all_hooks(pre_hooks) %}
    {% if files %}
        {% set prepare %}
            drop table if exists {{ relation }};
            create or replace temp table lakeflow_file_reads as {{ lakeflow_monitor.no_rows(columns) }};
            create or replace temp table lakeflow_changed_files as
            select distinct * from (values
                {%- for file in files %}
                ({{ lakeflow_monitor.literal(file.path) }}, '{{ file.mark }}'){{ ',' if not loop.last }}
                {%- endfor %}
            ) as files (file_name, mark)
        {% endset %}
        {% do lakeflow_monitor.execute_write(prepare) %}
        {% do adapter.cache_dropped(relation) %}
        {% call statement('main', language='python', auto_begin=false) -%}
            {{ py_write_table(false, relation, compiled_code) }}
        {%- endcall %}
        {% do lakeflow_monitor.execute_write('drop table lakeflow_file_reads') %}
    {% else %}
        {% do lakeflow_monitor.execute_write(lakeflow_monitor.create_table(relation, lakeflow_monitor.no_rows(columns))) %}
    {% endif %}
    {{ return(lakeflow_monitor.finish_table(relation, none, 'READ ' ~ files | length ~ ' FILES')) }}
{% endmaterialization %}


{# The files that the next collection will ask for. #}
{% macro files_for_reader() %}
    {% set stored = lakeflow_monitor.stored_state() %}
    {% set archive = load_cached_relation(lakeflow_monitor.own_relation('event_archive')) %}
    {% set is_rolled_back = lakeflow_monitor.is_rolled_back(stored, lakeflow_monitor.newest_load(archive) if archive else none) %}
    {% set clock = lakeflow_monitor.setting('as_of') or lakeflow_monitor.now_micros() %}
    {% set files = {} %}
    {% for source in lakeflow_monitor.plan_sources(stored, clock, trust_state=not is_rolled_back, kind='files') if source.enabled %}
        {% for file in lakeflow_monitor.files_to_read(source) %}
            {% do files.setdefault(file.path, file) %}
        {% endfor %}
    {% endfor %}
    {{ return(files.values() | list) }}
{% endmacro %}
