{# Files on Spark and Databricks: JSON Lines and Parquet. #}

{# A name with brackets or braces that matches nothing as a glob is tried as it stands. #}
{% macro spark__list_files(location) %}
    {% set query = 'select path, length as byte_count, unix_micros(modificationTime) as changed_at from binaryFile.' %}
    {% set listing = lakeflow_monitor.attempt(query ~ lakeflow_monitor.quoted([location])) %}
    {% if listing.failure and modules.re.search('[][{}\\\\]', location) %}
        {{ return(lakeflow_monitor.attempt(query ~ lakeflow_monitor.spark_path(location))) }}
    {% endif %}
    {{ return(listing) }}
{% endmacro %}


{% macro spark__parquet_file(path) -%}
    parquet.{{ lakeflow_monitor.spark_path(path) }}
{%- endmacro %}


{% macro spark__text_file_reads(source, files) %}
    {% set reads = [] %}
    {% for file in files %}
        {% if file.is_delimited %}
            {% do lakeflow_monitor.note_failure(source, file.path, 'This engine reads JSON Lines and Parquet. Export as one of those.') %}
        {% else %}
            {% set lines %}
                select {{ lakeflow_monitor.literal(file.path) }} as file_name, value as raw_text
                from text.{{ lakeflow_monitor.spark_path(file.path) }}
                where value rlike '[^ \t]'
            {% endset %}
            {% do reads.append(lakeflow_monitor.new_read(source, lines, file.path)) %}
        {% endif %}
    {% endfor %}
    {{ return(reads) }}
{% endmacro %}


{% macro spark__reread_files(source, inbox, archive) %}
{% endmacro %}


{# A listed path, with the characters of a glob escaped. #}
{% macro spark_path(path) -%}
    {{ lakeflow_monitor.quoted([modules.re.sub('([][{}*?\\\\])', '\\\\\\1', path)]) }}
{%- endmacro %}
