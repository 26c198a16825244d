{# From a seed's file to its records. #}

{#
    The lines of a seed's file as they are written, as an agate table. load_agate_table() cannot give them: it unquotes, so that
    `"a,b",c` and `a,b,c` look alike, fails on two blank first lines, and gives no rows under --empty. So we call the same
    reader, which every agate table offers, with no quoting (3) and a delimiter that is no character.
#}
{% macro seed_lines(seed) %}
    {% set folder = adapter.config.load_dependencies()[seed.package_name].project_root %}
    {% do store_result('lakeflow_empty', response='OK') %}
    {{ return(load_result('lakeflow_empty').table.from_csv(folder ~ '/' ~ seed.original_file_path, column_names=['line'], header=false,
        encoding='utf-8-sig', quoting=3, delimiter='\uffff', field_size_limit=2 ** 31 - 1)) }}
{% endmacro %}


{# The delimiter that sets the most names of columns apart. #}
{% macro csv_delimiter(text, columns) %}
    {% set tried = [] %}
    {% for delimiter in ',;\t|' %}
        {% set names = lakeflow_monitor.column_keys(text.replace(delimiter, '\n').split('\n')) %}
        {% do tried.append({'delimiter': delimiter, 'known': names | select('in', columns) | unique | list | length}) %}
    {% endfor %}
    {{ return((tried | max(attribute='known')).delimiter) }}
{% endmacro %}


{#
    Each record that is not blank, as {line_number, text, cells, is_spaced}. A line whose quotes do not pair up is a record with
    no cells, so that it takes no other line with it. is_spaced says that a space follows a delimiter, as in prose.
#}
{% macro csv_records(text, delimiter) %}
    {% set quoted = ' *"([^"]*(?:""[^"]*)*)" *' %}
    {% set cell = '(?:' ~ quoted ~ '|(?! *")([^' ~ delimiter ~ '\n]*))' %}
    {% set cell_and_end = modules.re.compile(cell ~ '[' ~ delimiter ~ '\n]') %}
    {% set place = namespace(line_number=1) %}
    {% set records = [] %}
    {% for match in modules.re.finditer('(?:' ~ cell ~ '[' ~ delimiter ~ '])*' ~ cell ~ '\n|(?P<unpaired>.*\n)', text ~ '\n') %}
        {% set cells = [] if match['unpaired'] else
            cell_and_end.findall(match[0]) | map('join') | map('replace', '""', '"') | map('trim') | list %}
        {% if match['unpaired'] or cells | select | list %}
            {% do records.append({'line_number': place.line_number, 'text': match[0] | trim, 'cells': cells,
                'is_spaced': modules.re.search('[' ~ delimiter ~ '] +[^\\s' ~ delimiter ~ ']', modules.re.sub(quoted, '', match[0]))}) %}
        {% endif %}
        {% set place.line_number = place.line_number + match[0].count('\n') %}
    {% endfor %}
    {{ return(records) }}
{% endmacro %}
