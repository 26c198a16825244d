{# Files on DuckDB. The Python model int_lakeflow__file_reads finds each file's form, and these macros read by it. #}

{# A name that is not UTF-8 cannot be fetched as text, so its bytes are spelled out. #}
{% macro duckdb__list_files(location) %}
    {% set query %}
        select distinct
            coalesce(try(decode(encode(filename))), cast(encode(filename) as varchar)) as path,
            try(decode(encode(filename))) is null as is_misnamed,
            size as byte_count,
            epoch_us(last_modified) as changed_at
        from read_blob([{{ lakeflow_monitor.literal(location) }}, {{ lakeflow_monitor.literal(location.rstrip('/') ~ '/*') }}])
    {% endset %}
    {{ return(lakeflow_monitor.attempt(query)) }}
{% endmacro %}


{% macro duckdb__reads_of_files(source, files) %}
    {% if source.preview %}
        {% do lakeflow_monitor.guess_forms(source, files) %}
    {% elif not lakeflow_monitor.has_file_reader() %}
        {% do lakeflow_monitor.guess_forms(source, files) %}
        {% for file in files if file.form in ('json', 'delimited') %}
            {% do file.update({'form': none}) %}
            {% do lakeflow_monitor.note_failure(source, file.path, 'On dbt 2, a file must be sound JSON Lines, a JSON array or Parquet. '
                ~ 'Export it as one of those, or use dbt 1.12.') %}
        {% endfor %}
    {% elif files %}
        {% do lakeflow_monitor.look_up_forms(source, files) %}
    {% endif %}

    {% set reads = [] %}
    {% for form, alike in files | selectattr('form') | groupby('form') %}
        {% set paths = alike | map(attribute='path') | list %}
        {% if form == 'parquet' %}
            {% for path in paths %}
                {% set relation = 'read_parquet(' ~ lakeflow_monitor.duckdb_path(path) ~ ', hive_partitioning = false)' %}
                {% do reads.extend(lakeflow_monitor.duckdb__relation_reads(source, relation, path)) %}
            {% endfor %}
        {% elif form in ('newline_delimited', 'array') %}
            {% do reads.append(lakeflow_monitor.new_read(source, lakeflow_monitor.streamed_records(paths, form), is_alone=true)) %}
        {% elif source.preview != 'check' %}
            {% do reads.append(lakeflow_monitor.new_read(source, lakeflow_monitor.handed_over_records(paths, form), is_alone=true,
                keeps_known_events=form == 'delimited')) %}
        {% endif %}
    {% endfor %}
    {{ return(reads) }}
{% endmacro %}


{#
    For a command that cannot run Python. DuckDB samples a JSON file while it plans, where an error can be caught, so
    a command that goes on to read the file samples all of it. One that does not pass keeps a form that only the reader serves.
#}
{% macro guess_forms(source, files) %}
    {% for file in files %}
        {% do file.update({'form': {'parquet': 'parquet', 'csv': 'delimited', 'tsv': 'delimited'}.get(file.ending, 'json')}) %}
        {% for form in ('newline_delimited', 'array') if file.form == 'json' %}
            {% set query %}
                select column_name from (describe select * from read_json(
                    {{ lakeflow_monitor.duckdb_path(file.path) }}, format = '{{ form }}', maximum_depth = 1,
                    sample_size = {{ 100 if source.preview and source.preview != 'check' else -1 }}
                ))
            {% endset %}
            {# The plan is empty when its error quotes bytes that are not UTF-8. #}
            {% set has_plan = lakeflow_monitor.fetch('select 1 where json_valid(cast(json_serialize_plan(' ~ lakeflow_monitor.literal(query) ~ ') as varchar))') %}
            {% if has_plan and not lakeflow_monitor.missing_columns(lakeflow_monitor.attempt(query).rows | map(attribute='column_name') | list) %}
                {% do file.update({'form': form}) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
{% endmacro %}


{# The reader found no bad line, so one here is the end of a file that is still growing. The next build reads it. #}
{% macro streamed_records(paths, form) %}
    {% set texts %}
        select filename as file_name, cast({{ 'json(json)' if form == 'array' else 'json' }} as varchar) as raw_text
        from read_json_objects(
            [{% for path in paths %}{{ lakeflow_monitor.duckdb_path(path) }}{{ ', ' if not loop.last }}{% endfor %}],
            format = '{{ form }}', ignore_errors = {{ form == 'newline_delimited' }}, filename = true, hive_partitioning = false
        )
        where json is not null
    {% endset %}
    {{ return(lakeflow_monitor.json_records(texts)) }}
{% endmacro %}


{# A row of cells has no text of its own, like a row of a table. #}
{% macro handed_over_records(paths, form) %}
    {% set texts %}
        select file_name, raw_text, problem as reader_problem
        from {{ lakeflow_monitor.own_relation('int_lakeflow__file_reads') }}
        where raw_text is not null and {{ lakeflow_monitor.is_in('file_name', paths) }}
    {% endset %}
    select * exclude (reader_problem) replace (
        {%- if form == 'delimited' %}
        case when records.problem is not null then raw_text end as raw_text,
        {%- endif %}
        coalesce(reader_problem, records.problem) as problem
    )
    from ({{ lakeflow_monitor.json_records(texts, carried=['reader_problem']) }}) as records
{% endmacro %}


{# A listed path, with the characters of a glob escaped. #}
{% macro duckdb_path(path) -%}
    {{ lakeflow_monitor.literal(modules.re.sub('([*?]|\\[)', '[\\1]', path)) }}
{%- endmacro %}
