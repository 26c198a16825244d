{#
    Files on DuckDB. Every file that may be JSON Lines is read as such first, since that is fast and usual.
    One that turns out to be something else is read again by reread_file.
#}

{% macro duckdb__list_files(location) %}
    {% set folder = location.rstrip('/') ~ '/*' %}
    {{ return(lakeflow_monitor.attempt('select distinct filename as path, size as byte_count, epoch_us(last_modified) as changed_at '
        ~ 'from read_blob([' ~ lakeflow_monitor.literal(location) ~ ', ' ~ lakeflow_monitor.literal(folder) ~ '])')) }}
{% endmacro %}


{% macro duckdb__parquet_file(path) -%}
    read_parquet({{ lakeflow_monitor.duckdb_path(path) }}, hive_partitioning = false)
{%- endmacro %}


{% macro duckdb__text_file_reads(source, files) %}
    {% set json_files = files | rejectattr('is_delimited') | list %}
    {% do source.update({'text_files': files}) %}
    {% if not json_files %}
        {{ return([]) }}
    {% endif %}
    {% set lines %}
        select filename as file_name, cast(json as varchar) as raw_text
        from read_json_objects(
            [{% for file in json_files %}{{ lakeflow_monitor.duckdb_path(file.path) }}{{ ', ' if not loop.last }}{% endfor %}],
            format = 'newline_delimited', ignore_errors = true, filename = true, hive_partitioning = false,
            maximum_object_size = {{ lakeflow_monitor.longest_line(json_files) }}
        )
    {% endset %}
    {{ return([lakeflow_monitor.new_read(source, lakeflow_monitor.json_records(lines), is_alone=true)]) }}
{% endmacro %}


{% macro duckdb__reread_files(source, inbox, archive) %}
    {% if source.text_files %}
        {% set from_source = ' from ' ~ inbox ~ ' where source_name = ' ~ lakeflow_monitor.literal(source.name) %}
        {% set irregular = lakeflow_monitor.fetch('select distinct file_name' ~ from_source ~ ' and reason is not null and event_id is null')
            | map(attribute='file_name') | list %}
        {% for file in source.text_files if file.is_delimited or file.path in irregular %}
            {% do lakeflow_monitor.execute_write('delete' ~ from_source ~ ' and file_name = ' ~ lakeflow_monitor.literal(file.path)) %}
            {% do lakeflow_monitor.reread_file(source, file, inbox, archive) %}
        {% endfor %}
    {% endif %}
{% endmacro %}


{# DuckDB sets aside a buffer of this size, so it is no larger than the files need. 256 MiB is the stated limit. #}
{% macro longest_line(files) %}
    {% set sizes = [1048576] %}
    {% for file in files %}
        {% do sizes.append(file.byte_count | int * (1100 if file.path.endswith(('.gz', '.zst')) else 1) + 1) %}
    {% endfor %}
    {{ return([sizes | max, 256 * 1024 * 1024] | min) }}
{% endmacro %}


{# A listed path, with the characters of a glob escaped. #}
{% macro duckdb_path(path) -%}
    {{ lakeflow_monitor.literal(modules.re.sub('([*?]|\\[)', '[\\1]', path)) }}
{%- endmacro %}
