{#
    Loads a seed marked `meta.as_text` as Excel saves it, in one statement. dbt's own loader takes one delimiter, needs
    the header on the first line, and on Spark breaks at an apostrophe. Other seeds go to dbt's loader, and so do all
    seeds of a project that installs this package: dbt ignores a package's version of a built-in materialization.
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
    {% set table = load_agate_table() %}
    {% set lines = lakeflow_monitor.seed_lines(table) %}
    {% set wanted = config.get('column_types') %}
    {% set headers = [] %}
    {% for cells in lines if not headers %}
        {% set names = [] %}
        {% for cell in cells %}
            {% do names.append(lakeflow_monitor.column_key(cell or '')) %}
        {% endfor %}
        {% if names | select('in', wanted) | list %}
            {% do headers.append((loop.index, names)) %}
        {% endif %}
    {% endfor %}
    {% if lines and not headers %}
        {% do lakeflow_monitor.refuse(model.original_file_path ~ ' has no header. Its first line should be ' ~ wanted | join(',')) %}
    {% endif %}
    {% set line_number, names = headers[0] if headers else (0, wanted | list) %}
    {% set columns = names | select | unique | list %}

    {% set query %}
        select * from (values
            ({% for name in columns %}{{ lakeflow_monitor.literal(none) }}, {% endfor %}false)
            {%- for cells in lines[line_number:] if cells | select | list %},
            ({% for name in columns %}{{ lakeflow_monitor.literal(dict(zip(names, cells)).get(name) or none) }}, {% endfor %}true)
            {%- endfor %}
        ) as seed ({% for name in columns %}{{ lakeflow_monitor.quoted([name]) }}, {% endfor %}is_row)
        where is_row
    {% endset %}
    {% set relation = this.incorporate(type='table') %}
    {% set existing = load_cached_relation(this) %}
    {% do lakeflow_monitor.execute_write(lakeflow_monitor.create_table(relation, 'select * ' ~ ('exclude' if target.type == 'duckdb' else 'except') ~ ' (is_row) from (' ~ query ~ ') as cells')) %}
    {% do store_result('agate_table', response='OK', agate_table=table) %}
    {{ return(lakeflow_monitor.finish_model(relation, existing, 'INSERT ' ~ (lines | length - line_number))) }}
{% endmacro %}


{# Every line of the file as a list of cells. A file with semicolons or tabs reaches us as one column. #}
{% macro seed_lines(table) %}
    {% set lines = [] %}
    {% for row in [table.column_names] + table.rows | list if table.column_names %}
        {% set cells = [] %}
        {% for cell in row %}
            {% do cells.append('' if cell is none else cell | string) %}
        {% endfor %}
        {% if cells | length == 1 %}
            {% set split = modules.re.findall('(?:^|[;\t])("(?:[^"]|"")*"|[^;\t]*)', ' ' ~ cells.pop()) %}
            {% for cell in split | map('trim') %}
                {% do cells.append(cell[1:-1] | replace('""', '"') if cell.startswith('"') else cell) %}
            {% endfor %}
        {% endif %}
        {% do lines.append(cells) %}
    {% endfor %}
    {{ return(lines) }}
{% endmacro %}
