{#
    Key files. A file is read whole when its mark (path, size and time of change) is new, and in every sweep.
    A file that cannot be read keeps no mark, so each build tries it and warns again.
#}
{% macro file_reads(source) %}
    {% set listing = adapter.dispatch('list_files', 'lakeflow_monitor')(source.location) %}
    {% set files = [] %}
    {% for file in listing.rows | sort(attribute='path') if not lakeflow_monitor.is_marker_file(file.path, source.location) %}
        {% do files.append(dict(file, mark=local_md5([file.path, file.byte_count, file.changed_at] | join('|'))[:16])) %}
    {% endfor %}
    {% if not files %}
        {% do lakeflow_monitor.note_failure(source, none, listing.failure or 'No file matches ' ~ source.location
            ~ '. A relative path starts from the folder where dbt runs.') %}
        {{ return([]) }}
    {% endif %}

    {% set marks = (source.before.file_marks or '').splitlines() if source.is_known and not source.is_sweep else [] %}
    {% set changed = files | rejectattr('mark', 'in', dict.fromkeys(marks)) | selectattr('byte_count') | list %}
    {% do source.update({'files': files}) %}
    {% set reads = [] %}
    {% set texts = [] %}
    {% for file in changed %}
        {% set ending = modules.re.sub('[.]gz$', '', file.path | lower).rpartition('.')[2] %}
        {% if ending == 'parquet' %}
            {% set relation = adapter.dispatch('parquet_file', 'lakeflow_monitor')(file.path) %}
            {% do reads.extend(adapter.dispatch('relation_reads', 'lakeflow_monitor')(source, relation, file.path)) %}
        {% elif ending in ('xlsx', 'xls', 'zip', 'tar', 'tgz', 'bz2', 'xz', '7z') %}
            {% do lakeflow_monitor.note_failure(source, file.path, 'Its format is not supported. Unpack it, or save it as CSV or JSON.') %}
        {% else %}
            {% do texts.append(dict(file, is_delimited=ending in ('csv', 'tsv'))) %}
        {% endif %}
    {% endfor %}
    {{ return(reads + adapter.dispatch('text_file_reads', 'lakeflow_monitor')(source, texts)) }}
{% endmacro %}


{# What Spark, Databricks and desktops leave beside an export. #}
{% macro is_marker_file(path, location) %}
    {% set name = modules.re.split('[/\\\\]', path) | last %}
    {{ return(path != location and name.startswith(('.', '_SUCCESS', '_started_', '_committed_'))) }}
{% endmacro %}


{# Runs after the source's reads: gives the files that need it a closer look, and settles which count as read. #}
{% macro finish_files(source, inbox, archive) %}
    {% do adapter.dispatch('reread_files', 'lakeflow_monitor')(source, inbox, archive) %}
    {% set good = source.files | rejectattr('path', 'in', source.bad_files) | list %}
    {% do source.update({'file_marks': good | map(attribute='mark') | list}) %}
    {% if not good %}
        {% do lakeflow_monitor.note_failure(source, none, lakeflow_monitor.bad_file_remarks(source) | join(' ')) %}
    {% endif %}
{% endmacro %}


{% macro bad_file_remarks(source) %}
    {% set remarks = [] %}
    {% for path, failure in (source.bad_files | dictsort)[:10] %}
        {% do remarks.append('File ' ~ path ~ ' was not loaded. ' ~ failure) %}
    {% endfor %}
    {% if source.bad_files | length > 10 %}
        {% do remarks.append('Nor were ' ~ (source.bad_files | length - 10) ~ ' more files.') %}
    {% endif %}
    {{ return(remarks) }}
{% endmacro %}
