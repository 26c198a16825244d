{# DuckDB: reads one file whose form only its content tells. It is CSV, JSON documents, or JSON Lines with bad lines. #}
{% macro reread_file(source, file, inbox, archive) %}
    {% set encoding = lakeflow_monitor.load_lines(file) %}
    {% set head = lakeflow_monitor.fetch('select left(line, 2000) as line from lakeflow_lines where line is not null order by rowid limit 30')
        | map(attribute='line') | select | map('trim') | select | list %}
    {% set header = lakeflow_monitor.find_header(head) %}
    {% set records = lakeflow_monitor.delimited_records(file, encoding, header, head) if header
        else lakeflow_monitor.document_records(file) if head else none %}

    {% if records %}
        {% do lakeflow_monitor.read_group([lakeflow_monitor.new_read(source, records, file.path)], inbox, archive) %}
        {% do lakeflow_monitor.keep_unreadable_lines(source, file, inbox) %}
    {% elif head or lakeflow_monitor.fetch('select 1 from lakeflow_line_errors limit 1') %}
        {% do lakeflow_monitor.note_failure(source, file.path, 'It is not valid JSON, whole or line by line: it may be cut off. Export it again.'
            if head and head[0][0] in '[{' else 'It is not JSON, and has no header with the columns id, timestamp and origin. '
            ~ 'Export the event log with all its columns, as UTF-8.') %}
    {% endif %}
{% endmacro %}


{# Puts the file's lines in the table lakeflow_lines, and gives its encoding. Windows tools often write UTF-16. #}
{% macro load_lines(file, encoding='utf-8') %}
    {% set options = "columns = {'line': 'varchar'}, delim = chr(1), quote = '', escape = '', header = false" %}
    {% do lakeflow_monitor.execute_write('create or replace temp table lakeflow_lines as select line from '
        ~ lakeflow_monitor.read_text_rows(file, encoding, options)) %}
    {% if encoding == 'utf-8' %}
        {% set marked = lakeflow_monitor.fetch("select 1 from lakeflow_line_errors where line = 1 and starts_with(csv_line, '??') "
            ~ 'and contains(csv_line, chr(0))') %}
        {{ return(lakeflow_monitor.load_lines(file, 'utf-16') if marked else encoding) }}
    {% endif %}
    {{ return(encoding) }}
{% endmacro %}


{# A call of read_csv that keeps the lines it cannot split in the table lakeflow_line_errors. #}
{% macro read_text_rows(file, encoding, options) %}
    {% do lakeflow_monitor.execute_write('drop table if exists lakeflow_line_errors; drop table if exists lakeflow_line_scans') %}
    {% set longest = lakeflow_monitor.longest_line([file]) * 2 %}
    read_csv(
        {{ lakeflow_monitor.duckdb_path(file.path) }}, {{ options }}, encoding = '{{ encoding }}',
        auto_detect = false, strict_mode = false, parallel = false, hive_partitioning = false,
        max_line_size = {{ longest }}, buffer_size = {{ longest }},
        rejects_table = 'lakeflow_line_errors', rejects_scan = 'lakeflow_line_scans'
    )
{% endmacro %}


{% macro keep_unreadable_lines(source, file, inbox) %}
    {% set insert %}
        insert into {{ inbox }} by name
        select
            {{ lakeflow_monitor.literal(source.name) }} as source_name,
            {{ lakeflow_monitor.literal(file.path) }} as file_name,
            case
                when error_type = 'INVALID ENCODING' then 'The line is not UTF-8. Save the file as UTF-8.'
                else {{ lakeflow_monitor.literal(lakeflow_monitor.misfit_reason()) }}
            end as reason,
            trim(csv_line, chr(10) || chr(13)) as raw_text,
            md5(source_name || reason || raw_text) as reject_id
        from lakeflow_line_errors
        where regexp_matches(csv_line, '[^\s,;|"]')
        qualify row_number() over (partition by line order by error_type) = 1
    {% endset %}
    {% do lakeflow_monitor.execute_write(insert) %}
{% endmacro %}


{# The first line that names an event log's columns, as {names, delimiter}. #}
{% macro find_header(head) %}
    {% for line in head if line[0] not in '[{' %}
        {% for delimiter in [',', ';', '\t', '|'] %}
            {% set names = line.lower().split(delimiter) | map('trim', ' "\'\ufeff') | map('replace', ' ', '_') | list %}
            {% if not lakeflow_monitor.missing_columns(names) %}
                {{ return({'names': names, 'delimiter': delimiter}) }}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}


{% macro delimited_records(file, encoding, header, head) %}
    {% set columns = {} %}
    {% set cells = [] %}
    {% for name in header.names %}
        {% set cell = 'cell_' ~ loop.index %}
        {% set column = name if name and name not in columns else cell %}
        {% do columns.update({column: {'sql': lakeflow_monitor.quoted([column]), 'type': 'VARCHAR'}}) %}
        {% do cells.append("case when lower(trim(" ~ cell ~ ")) not in ('', 'null') then "
            ~ (cell if name == 'message' else 'trim(' ~ cell ~ ')') ~ ' end as ' ~ lakeflow_monitor.quoted([column])) %}
    {% endfor %}

    {# Spark's CSV writer escapes a quote with a backslash. Others double it, or in TSV leave the cell bare. #}
    {% set escape = '\\' if '"{\\"' in head | join and '"{""' not in head | join else '"' %}
    {% set options %}
        columns = { {%- for _ in cells %}'cell_{{ loop.index }}': 'varchar', {% endfor -%} 'spare': 'varchar'},
        delim = {{ lakeflow_monitor.literal(header.delimiter) }}, quote = '"', escape = '{{ escape }}', header = false,
        null_padding = true, nullstr = chr(1)
    {% endset %}
    {# DuckDB would drop the end of a long row. With a spare cell, and null only for padding, both misfits show. #}
    {% set problem = "case when trim(spare) != '' or cell_" ~ cells | length ~ ' is null then ' ~ lakeflow_monitor.literal(lakeflow_monitor.misfit_reason()) ~ ' end' %}
    {% do lakeflow_monitor.execute_write('create or replace temp table lakeflow_cells as select ' ~ cells | join(', ') ~ ', ' ~ problem
        ~ ' as lakeflow_problem from ' ~ lakeflow_monitor.read_text_rows(file, encoding, options)) %}

    {# What stands above the header is a title. The header returns wherever downloads were joined. #}
    {% set id = lakeflow_monitor.quoted(['id' if 'id' in columns else 'pipeline_event_id']) %}
    {% set is_header = "lower(trim(" ~ id ~ ", chr(65279) || '\"')) in ('id', 'pipeline_event_id')" %}
    {% set tidy %}
        delete from lakeflow_cells
        where
            rowid < (select min(rowid) from lakeflow_cells where {{ is_header }})
            or {{ is_header }}
            or coalesce({{ columns.values() | map(attribute='sql') | join(', ') }}) is null
    {% endset %}
    {% do lakeflow_monitor.execute_write(tidy) %}
    {{ return(lakeflow_monitor.column_records('lakeflow_cells', columns, file.path, problem='lakeflow_problem')) }}
{% endmacro %}


{% macro misfit_reason() %}
    {{ return('The row does not have the columns of the header.') }}
{% endmacro %}


{#
    Records from JSON: the lines where most of them are JSON, or else the whole text as one or more pretty-printed
    documents. An array or a REST page gives its events. None when the file holds no JSON.
#}
{% macro document_records(file) %}
    {% set lines = lakeflow_monitor.fetch("select count(*) as present, count(*) filter (where json_valid(line) and regexp_matches(line, "
        ~ "'\"(id|pipeline_event_id|events)\"')) as whole from lakeflow_lines where trim(line) != ''")[0] %}
    {% set documents %}
        create or replace temp table lakeflow_documents as
        {%- if lines.whole * 2 <= lines.present %}
        select unnest(try(json_extract_string(text, '$[*]'))) as document
        from (
            select '[' || regexp_replace(string_agg(line, chr(10) order by rowid), '\n([]}])\s*([[{])', '\1,\2', 'g') || ']' as text
            from lakeflow_lines
        )
        {%- else %}
        select cast(null as varchar) as document where false
        {%- endif %}
    {% endset %}
    {% do lakeflow_monitor.execute_write(documents) %}
    {% set is_whole = lakeflow_monitor.fetch('select 1 from lakeflow_documents limit 1') %}
    {% if not is_whole and not lines.whole %}
        {{ return(none) }}
    {% endif %}

    {% set events %}
        select
            {{ lakeflow_monitor.literal(file.path) }} as file_name,
            unnest(case
                when not json_valid(document) then [document]
                when json_type(document) = 'ARRAY' then json_extract_string(document, '$[*]')
                when json_type(document, '$.events') = 'ARRAY' then json_extract_string(document, '$.events[*]')
                -- The last page of a listing can be empty.
                when json_type(document) = 'OBJECT'
                    and list_has_all(['events', 'next_page_token', 'prev_page_token'], json_keys(document)) then []
                else [document]
            end) as raw_text
        from {{ 'lakeflow_documents' if is_whole else "(select line as document from lakeflow_lines where trim(line) != '')" }}
    {% endset %}
    {{ return(lakeflow_monitor.json_records(events)) }}
{% endmacro %}
