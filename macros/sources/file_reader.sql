{# What the Python model int_lakeflow__file_reads is given, and what it has found. #}

{# dbt 2 has no Python models on DuckDB. #}
{% macro has_file_reader() %}
    {{ return(target.type == 'duckdb' and not lakeflow_monitor.is_dbt_2()) }}
{% endmacro %}


{# The model's pre-hook, since Python can call no macro: the files that the next collection will ask for. #}
{% macro list_changed_files() %}
    create or replace temp table lakeflow_changed_files as
    {{ lakeflow_monitor.no_rows({'file_name': 'string', 'mark': 'string'}) }}
    {%- if execute and not flags.EMPTY %}
        {%- set files = lakeflow_monitor.files_for_reader() %}
        {%- for file in files %}
    {{ 'union values' if loop.first else ',' }} ({{ lakeflow_monitor.literal(file.path) }}, '{{ file.mark }}')
        {%- endfor %}
    {%- endif %}
{% endmacro %}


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


{#
    Gives each file the form that the reader found, and the mark that it had then. A file that changed or arrived after
    the reader ran is thereby read again by the next build.
#}
{% macro look_up_forms(source, files) %}
    {% set has_just_run = 'model.lakeflow_monitor.int_lakeflow__file_reads' in selected_resources %}
    {% set findings = lakeflow_monitor.reader_findings() %}
    {% for file in files %}
        {% set found = findings.get(file.path) %}
        {% if found and (has_just_run or found.mark == file.mark) %}
            {% do file.update({'form': found.form, 'mark': found.mark}) %}
            {% if found.failure %}
                {% do lakeflow_monitor.note_failure(source, file.path, found.failure) %}
            {% endif %}
        {% elif not file.is_changed %}
            {# The reader saw no sweep due, so it waits for the next build. #}
            {% do source.update({'is_sweep': false}) %}
        {% elif has_just_run %}
            {% do file.update({'mark': none}) %}
        {% else %}
            {% do lakeflow_monitor.raise_error(file.path ~ ' is new or changed, and int_lakeflow__file_reads has not read it. '
                ~ 'Select the archive with its parents: dbt run --select +event_archive. Nothing was stored.') %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# What the reader found of each file, by path. #}
{% macro reader_findings() %}
    {% set reader = lakeflow_monitor.reader_table() %}
    {% set query %}
        select file_name, mark, form, {{ lakeflow_monitor.mask_secrets('failure') }} as failure from {{ reader }} where mark is not null
    {% endset %}
    {% set rows = lakeflow_monitor.fetch(query) if reader else [] %}
    {{ return(dict(zip(rows | map(attribute='file_name'), rows))) }}
{% endmacro %}


{# None where there is no reader, and before its first run. #}
{% macro reader_table() %}
    {{ return(load_cached_relation(lakeflow_monitor.own_relation('int_lakeflow__file_reads')) if lakeflow_monitor.has_file_reader() else none) }}
{% endmacro %}
