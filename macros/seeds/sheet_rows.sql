{#
    From a seed's records to its rows. Beside its cells, a row has:
      line_number      where it starts in the file
      reading_problem  what is wrong with the line, and the fix
      refused_text     the line, where its cells cannot be trusted and so are left out; * where no line can be read
#}
{% macro sheet_rows(seed, lines) %}
    {% set layout = lakeflow_monitor.sheet_layout(seed.name) %}
    {# Pasted text brings no-break spaces and invisible characters, with which a name or a pattern would never match. #}
    {% set written = lines.rows | map('first') | map('default', '', true) | join('\n') %}
    {% set text = modules.re.sub('[\x00\u200b\ufeff]', '', written).replace('\u00a0', ' ') %}
    {% set delimiter = lakeflow_monitor.csv_delimiter(text, layout.columns) %}
    {% set records = lakeflow_monitor.csv_records(text, delimiter) %}

    {# Each header holds until the next, as in two files joined. So a title that passes for one does no harm. #}
    {% set sheet = namespace(header=none, rows=[]) %}
    {% for record in records %}
        {% set header = lakeflow_monitor.as_header(record, layout) %}
        {% if header %}
            {% set sheet.header = header %}
        {% elif sheet.header %}
            {% do sheet.rows.append(lakeflow_monitor.sheet_row(record, sheet.header, layout, delimiter)) %}
        {% elif record.cells | select | list | length != 1 %}
            {% do sheet.rows.append(lakeflow_monitor.refused_row(record,
                'It is above the header, so it is not read. Move it below the header or, if it is a title, remove it.')) %}
        {% endif %}
    {% endfor %}
    {% if records and not sheet.header %}
        {% set sheet.rows = [lakeflow_monitor.refused_row(dict(records[0], text='*'),
            'The file has no header, so it is not read. Start it with the English names of its columns, such as ' ~ layout.example ~ '.')] %}
    {% endif %}

    {% for row in sheet.rows if row.reading_problem %}
        {% do row.update({'reading_problem': seed.name ~ '.csv, line ' ~ row.line_number ~ ': ' ~ row.reading_problem}) %}
    {% endfor %}
    {{ return(sheet.rows) }}
{% endmacro %}


{# The record with `names` and `width`, if it names a key and either another column or nothing else. Otherwise none. #}
{% macro as_header(record, layout) %}
    {% set names = lakeflow_monitor.column_keys(record.cells) %}
    {% set known = names | select('in', layout.columns + lakeflow_monitor.note_columns()) | list %}
    {% if known | select('in', layout['keys']) | list and (known | length > 1 or known == names | select | list) %}
        {{ return(dict(record, names=names, width=(names | join(',')).rstrip(',').count(',') + 1)) }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}


{% macro sheet_row(record, header, layout, delimiter) %}
    {% if not record.cells %}
        {{ return(lakeflow_monitor.refused_row(record,
            'A quote is not closed at the end of its cell, so the row is not read. Close it, and double any quote inside the cell.')) }}
    {% endif %}

    {% set fix = 'Put double quotes around any cell that holds a '
        ~ {',': 'comma', ';': 'semicolon', '\t': 'tab', '|': 'bar'}[delimiter] ~ ', such as a list.' %}
    {% set is_longer = record.cells | length > header.cells | length %}
    {# A longer row that reads like prose has pushed its empty cells out. #}
    {% if record.cells[header.width:] | select | list or (is_longer and record.is_spaced and not header.is_spaced) %}
        {{ return(lakeflow_monitor.refused_row(record, 'The row has too many cells for the ' ~ header.width ~ ' columns of its header, '
            ~ 'so it is not read. ' ~ fix)) }}
    {% endif %}

    {% set row = {'line_number': record.line_number} %}
    {% if is_longer and record.cells | select | list | length > 1 %}
        {% do row.update({'reading_problem': 'The row has too many cells. The spare ones are empty, so it is read, but its values may '
            ~ 'have shifted. Remove them. ' ~ fix}) %}
    {% endif %}
    {% set ignored = [] %}
    {% for name, cell in zip(header.names, record.cells) %}
        {# Two stray quotes make one cell of the rows between them. Prose may run over lines, while none is as wide as a row. #}
        {% set is_prose = name == 'first_step' or name not in layout.columns %}
        {% if '\n' in cell and modules.re.search('\n([^\n%s]*[%s]){%d}' % (delimiter, delimiter, header.width - 1 if is_prose else 1), cell) %}
            {{ return(lakeflow_monitor.refused_row(record, 'A quoted cell runs on to line ' ~ (record.line_number + record.text.count('\n'))
                ~ ' and seems to hold other rows, so none of them is read. Close its quote, or remove its line breaks.')) }}
        {% elif not cell or (cell | lower == 'null' and name != 'pattern') %}
            {# Empty, as dbt's own loader has it. #}
        {% elif name in layout.columns %}
            {% if row.setdefault(name, cell) != cell %}
                {{ return(lakeflow_monitor.refused_row(record, 'The row gives two values for ' ~ name ~ ', so it is not read. '
                    ~ 'Remove one of the two columns of that name from line ' ~ header.line_number ~ ' down.')) }}
            {% endif %}
        {% elif name not in lakeflow_monitor.note_columns() %}
            {% do ignored.append(header.cells[loop.index0] or 'column ' ~ loop.index) %}
        {% endif %}
    {% endfor %}
    {% if ignored %}
        {% do row.update({'reading_problem': lakeflow_monitor.ignored_columns(ignored) ~ ' The header is line ' ~ header.line_number ~ '.'}) %}
        {% if not layout['keys'] | select('in', row) | list %}
            {# Its key may be under one of them. #}
            {{ return(lakeflow_monitor.refused_row(record, row.reading_problem)) }}
        {% endif %}
    {% endif %}
    {{ return(row) }}
{% endmacro %}


{% macro refused_row(record, problem) %}
    {{ return({'line_number': record.line_number, 'reading_problem': problem, 'refused_text': record.text}) }}
{% endmacro %}


{% macro ignored_columns(names) %}
    {{ return('These columns are unknown, and are ignored: ' ~ names | join(', ') ~ '. Correct their names, or call one note.') }}
{% endmacro %}
