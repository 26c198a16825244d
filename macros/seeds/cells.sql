{# Selects of a seed's or a table's cells. Each gives the layout's columns as text, and then the three that sheet_rows describes. #}

{#
    As a package, dbt's own loader fills the seed's table: it guesses types, lets a stray quote swallow rows, and fails at a
    spare cell. So there the file is read instead, and without a ref, so that such a failure skips no alert. dbt 2 lets no
    macro read a file, so there the table has to serve.
#}
{% macro seed_cells(name) %}
    {% set layout = lakeflow_monitor.sheet_layout(name) %}
    {% if not (lakeflow_monitor.is_root_project() or lakeflow_monitor.is_dbt_2()) %}
        {% set seed = (graph.nodes.get(['seed', project_name, name] | join('.')) or graph.nodes.get('seed.lakeflow_monitor.' ~ name)) if execute %}
        {{ return(lakeflow_monitor.select_sheet_rows(lakeflow_monitor.sheet_rows(seed, lakeflow_monitor.seed_lines(seed)) if seed else [], layout)) }}
    {% endif %}

    {% set relation = ref(name) %}
    {% if not execute %}
        {{ return(lakeflow_monitor.select_sheet_rows([], layout)) }}
    {% elif load_cached_relation(relation) is none %}
        {{ return(lakeflow_monitor.select_no_cells(name ~ '.csv is not loaded. Run dbt seed, or dbt build.', layout)) }}
    {% endif %}
    {# Without render(), --empty would read no row. #}
    {{ return(lakeflow_monitor.table_cells(relation.render(), name ~ '.csv', layout)) }}
{% endmacro %}


{# The cells of the table that a var names, if it names one. #}
{% macro named_table_cells(setting, layout) %}
    {% set name = lakeflow_monitor.setting(setting) %}
    {% if not (name and execute) %}
        {{ return(lakeflow_monitor.select_sheet_rows([], layout)) }}
    {% endif %}
    {% set failure = lakeflow_monitor.reason_unreadable(name) or lakeflow_monitor.reason_just_emptied(name) %}
    {{ return(lakeflow_monitor.select_no_cells('lakeflow_' ~ setting ~ ' cannot be read. ' ~ failure.rstrip('.') ~ '.', layout) if failure
        else lakeflow_monitor.table_cells(lakeflow_monitor.quoted_table(name), 'lakeflow_' ~ setting, layout)) }}
{% endmacro %}


{# A table that is being loaded again is empty for a moment. One that is still empty at the next build is meant to be. #}
{% macro reason_just_emptied(name) %}
    {% set columns = {'is_from_table': 'boolean', 'pipeline_key': 'string', 'problem': 'string'} %}
    {% set reason = 'It has no rows. If it still has none at the next build, its settings end' %}
    {% set query %}
        select count(*) as row_count from ({{ lakeflow_monitor.stored_rows('stg_lakeflow__pipeline_settings', columns) }}) as last_rows
        where is_from_table and not exists (select 1 from {{ lakeflow_monitor.quoted_table(name) }})
        having count(pipeline_key) > 0 and count(*) filter (where contains(problem, '{{ reason }}')) = 0
    {% endset %}
    {{ return(reason if lakeflow_monitor.fetch(query) else none) }}
{% endmacro %}


{# A table's columns may have any type, case and order. A missing one is null. #}
{% macro table_cells(table, label, layout) %}
    {% set headers = get_columns_in_query('select * from ' ~ table) %}
    {% set wanted = layout.columns + ['line_number', 'reading_problem', 'refused_text'] %}
    {% set cells = {} %}
    {% set ignored = [] %}
    {% for name, header in zip(lakeflow_monitor.column_keys(headers), headers) if name not in lakeflow_monitor.note_columns() %}
        {% if name in wanted and name not in cells %}
            {% do cells.update({name: 'nullif(trim(' ~ lakeflow_monitor.as_text(lakeflow_monitor.quoted([header])) ~ "), '')"}) %}
        {% else %}
            {% do ignored.append(header) %}
        {% endif %}
    {% endfor %}
    {% if not layout['keys'] | select('in', cells) | list %}
        {{ return(lakeflow_monitor.select_no_cells(
            label ~ ' has no column ' ~ layout['keys'] | join(' or ') ~ ', so it is not read. Name its columns as in ' ~ layout.example ~ '.', layout)) }}
    {% elif ignored %}
        {% do cells.update({'reading_problem': lakeflow_monitor.literal(label ~ ': ' ~ lakeflow_monitor.ignored_columns(ignored))}) %}
    {% endif %}
    select
        {%- for name in wanted %}
        try_cast({{ cells.get(name, 'null') }} as {{ 'bigint' if name == 'line_number' else 'string' }}) as {{ name }}{{ ',' if not loop.last }}
        {%- endfor %}
    from {{ table }}
{% endmacro %}


{# One row, which says why nothing can be read. #}
{% macro select_no_cells(problem, layout) %}
    {{ lakeflow_monitor.select_sheet_rows([{'reading_problem': problem, 'refused_text': '*'}], layout) }}
{% endmacro %}


{% macro select_sheet_rows(rows, layout) %}
    {%- set types = dict(dict.fromkeys(layout.columns, 'string'), line_number='bigint', reading_problem='string', refused_text='string') -%}
    {%- if rows -%}
        select {% for name, type in types.items() %}cast({{ name }} as {{ type }}) as {{ name }}{{ ', ' if not loop.last }}{% endfor %}
        from (values
            {%- for row in rows %}
            ({% for name in types %}{{ lakeflow_monitor.literal(row[name]) if name in row else 'null' }}{{ ', ' if not loop.last }}{% endfor %})
            {{- ',' if not loop.last }}
            {%- endfor %}
        ) as sheet ({{ types | join(', ') }})
    {%- else -%}
        {{ lakeflow_monitor.no_rows(types) }}
    {%- endif -%}
{% endmacro %}
