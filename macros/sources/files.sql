{#
    Key files. A file is read whole when its mark (path, size and time of change) is new, and in every sweep.
    A file that cannot be read keeps no mark, so each build tries it and warns again.
#}
{% macro file_reads(source) %}
    {{ return(adapter.dispatch('reads_of_files', 'lakeflow_monitor')(source, lakeflow_monitor.files_to_read(source))) }}
{% endmacro %}


{# Lists the source's files into source.files, and gives those to read now, as {path, mark, ending, is_changed}. #}
{% macro files_to_read(source) %}
    {% set listing = adapter.dispatch('list_files', 'lakeflow_monitor')(source.location) %}
    {% set marks = dict.fromkeys((source.before.file_marks or '').splitlines() if source.is_known else []) %}
    {% set wanted = [] %}
    {% for file in listing.rows | sort(attribute='path') if not lakeflow_monitor.is_marker_file(file.path, source.location) %}
        {% set mark = local_md5([file.path, file.byte_count, file.changed_at] | join('|'))[:16] %}
        {% set ending = modules.re.sub('[.](gz|zst)$', '', file.path | lower).rpartition('.')[2] %}
        {% do file.update({'mark': mark, 'ending': ending, 'is_changed': mark not in marks}) %}
        {% do source.files.append(file) %}
        {% if file.get('is_misnamed') %}
            {% do lakeflow_monitor.note_failure(source, file.path, 'Its name is not UTF-8. Rename it.') %}
        {% elif file.byte_count and ending in ('xlsx', 'xls', 'zip', 'tar', 'tgz', 'bz2', 'xz', '7z') %}
            {% do lakeflow_monitor.note_failure(source, file.path, 'Its format is not supported. Unpack it, or save it as CSV or JSON.') %}
        {% elif file.byte_count and (file.is_changed or source.is_sweep) %}
            {% do wanted.append(file) %}
        {% endif %}
    {% endfor %}
    {% if not source.files %}
        {% do lakeflow_monitor.note_failure(source, none, listing.failure or 'No file matches ' ~ source.location
            ~ '. A relative path starts from the folder where dbt runs.') %}
    {% endif %}
    {{ return(wanted) }}
{% endmacro %}


{# What Spark, Databricks and desktops leave beside an export. #}
{% macro is_marker_file(path, location) %}
    {% set name = modules.re.split('[/\\\\]', path) | last %}
    {{ return(path != location and name.startswith(('.', '_SUCCESS', '_started_', '_committed_'))) }}
{% endmacro %}


{# Runs after the source's reads, and settles which files count as read. #}
{% macro finish_files(source) %}
    {% set good = source.files | rejectattr('path', 'in', source.bad_files) | list %}
    {% do source.update({'file_marks': good | map(attribute='mark') | select | list}) %}
    {% if not good %}
        {% do lakeflow_monitor.note_failure(source, none, lakeflow_monitor.bad_file_remarks(source) | join(' ')) %}
    {% endif %}
{% endmacro %}


{% macro bad_file_remarks(source) %}
    {% set remarks = [] %}
    {% set failures = source.bad_files | dictsort %}
    {% for path, failure in failures[:20] %}
        {% do remarks.append('File ' ~ path ~ ' was not loaded. ' ~ failure) %}
    {% endfor %}
    {% if failures[20:] %}
        {% do remarks.append('Nor were ' ~ lakeflow_monitor.file_list(failures[20:] | map('first') | list) ~ '.') %}
    {% endif %}
    {{ return(remarks) }}
{% endmacro %}


{% macro file_list(paths) %}
    {{ return(paths[:100] | join(', ') ~ (' and ' ~ paths[100:] | length ~ ' more files' if paths[100:] else '')) }}
{% endmacro %}
