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


{% macro spark__reads_of_files(source, files) %}
    {% set reads = [] %}
    {% for file in files %}
        {% if file.ending == 'parquet' %}
            {% do reads.extend(lakeflow_monitor.spark__relation_reads(source, 'parquet.' ~ lakeflow_monitor.spark_path(file.path), file.path)) %}
        {% elif file.ending in ('csv', 'tsv') %}
            {% do lakeflow_monitor.note_failure(source, file.path, 'This engine reads JSON Lines and Parquet. Export as one of those.') %}
        {% else %}
            {% set lines %}
                select {{ lakeflow_monitor.literal(file.path) }} as file_name, raw_text
                from (select {{ lakeflow_monitor.bounded_line('value') }} as raw_text from text.{{ lakeflow_monitor.spark_path(file.path) }}) as lines
                where raw_text rlike '[^ \t]'
            {% endset %}
            {% do reads.append(lakeflow_monitor.new_read(source, lines, file.path)) %}
        {% endif %}
    {% endfor %}
    {{ return(reads) }}
{% endmacro %}


{# Copies of a huge line would exhaust the memory. What is kept of it is still too large for an event, and is rejected. #}
{% macro bounded_line(text) -%}
    {%- set limit = lakeflow_monitor.event_limit_bytes() -%}
    if(octet_length({{ text }}) > {{ 2 * limit }}, left({{ text }}, {{ limit + 1 }}), {{ text }})
{%- endmacro %}


{# A listed path, with the characters of a glob escaped. #}
{% macro spark_path(path) -%}
    {{ lakeflow_monitor.quoted([modules.re.sub('([][{}*?\\\\])', '\\\\\\1', path)]) }}
{%- endmacro %}
