{#
    Loads a seed marked `meta.as_text` as Excel saves it, in one statement. dbt's own loader takes one delimiter, needs
    the header on the first line, and on Spark breaks at an apostrophe. Other seeds go to dbt's loader, and so do all
    seeds of a project that installs this package: dbt ignores a package's version of a built-in materialization.
    Such a seed also sets a delimiter that no file has, so that dbt hands over whole lines.
#}
{% materialization seed, default %}
    {{ return(lakeflow_monitor.load_text_seed() if lakeflow_monitor.is_text_seed() else dbt.materialization_seed_default()) }}
{% endmaterialization %}

{% materialization seed, adapter='databricks' %}
    {{ return(lakeflow_monitor.load_text_seed() if lakeflow_monitor.is_text_seed() else dbt.materialization_seed_databricks()) }}
{% endmaterialization %}


{% macro is_text_seed() %}
    {{ return((config.get('meta') or {}).get('as_text')) }}
{% endmacro %}


{% macro load_text_seed() %}
    {# dbt gives no table for a file of no bytes. #}
    {% set table = load_agate_table() | default(none) %}
    {% set lines = table.column_names | list + table.rows | map('first') | map('default', '', true) | list if table is not none else [] %}
    {% set sheet = lakeflow_monitor.read_sheet(lines | map('string') | list, model.columns) %}
    {% set columns = sheet.names | select | unique | list %}

    {% set query %}
        {%- if sheet.rows -%}
            select * from (values
                {%- for cells in sheet.rows %}
                ({% for name in columns -%}
                    {{ lakeflow_monitor.literal(dict(zip(sheet.names, cells)).get(name) or none) }}{{ ', ' if not loop.last }}
                {%- endfor %}){{ ',' if not loop.last }}
                {%- endfor %}
            ) as seed ({% for name in columns %}{{ lakeflow_monitor.quoted([name]) }}{{ ', ' if not loop.last }}{% endfor %})
        {%- else -%}
            {{ lakeflow_monitor.no_rows(dict.fromkeys(model.columns, 'string')) }}
        {%- endif -%}
    {% endset %}
    {% set relation = this.incorporate(type='table') %}
    {% set existing = load_cached_relation(this) %}
    {% do lakeflow_monitor.execute_write(lakeflow_monitor.create_table(relation, query)) %}
    {% do store_result('agate_table', response='OK', agate_table=table) %}
    {{ return(lakeflow_monitor.finish_table(relation, existing, 'INSERT ' ~ sheet.rows | length)) }}
{% endmacro %}


{# The first line that names a known column is the header, and tells the delimiter. Gives {names, rows}. #}
{% macro read_sheet(lines, known) %}
    {% for line in lines %}
        {% set delimiter = ',;\t' | select('in', line) | first | default(',') %}
        {% set names = [] %}
        {% for cell in line.split(delimiter) %}
            {% do names.append(lakeflow_monitor.column_key(cell)) %}
        {% endfor %}
        {% if names | select('in', known) | list %}
            {% set rows = lakeflow_monitor.split_rows(lines[loop.index:] | join('\n'), delimiter, names | length) %}
            {{ return({'names': names, 'rows': rows}) }}
        {% endif %}
    {% endfor %}
    {% if lines and config.get('meta').get('has_problems_listed') %}
        {# A failed seed would stop the alerts. settings_problems reports this one. #}
        {{ return({'names': ['no_header'], 'rows': lines | batch(1) | list}) }}
    {% elif lines %}
        {% do lakeflow_monitor.raise_error(model.original_file_path ~ ' has no header. Start it with ' ~ known | join(',')) %}
    {% endif %}
    {{ return({'names': [], 'rows': []}) }}
{% endmacro %}


{% macro split_rows(text, delimiter, width) %}
    {% set rows = [[]] %}
    {% for quoted, bare, ending in modules.re.findall('(?:"((?:[^"]|"")*)"|([^' ~ delimiter ~ '\n]*))([' ~ delimiter ~ '\n])', text ~ '\n') %}
        {% do rows[-1].append(bare or quoted | replace('""', '"')) %}
        {% if ending == '\n' %}
            {# dbt has taken the quotes off a line's first cell, so spare cells belong to that one. #}
            {% set cells = rows.pop() %}
            {% set first = [cells | length - width, 0] | max + 1 %}
            {% if cells | select | list %}
                {% do rows.append([cells[:first] | join(delimiter)] + cells[first:]) %}
            {% endif %}
            {% do rows.append([]) %}
        {% endif %}
    {% endfor %}
    {{ return(rows[:-1]) }}
{% endmacro %}
