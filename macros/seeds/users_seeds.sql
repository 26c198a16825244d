{#
    On DuckDB, dbt's loader takes a workspace id for a 32-bit integer, and fails when a seed's columns change. A package
    cannot configure the seeds of the project that installs it, but the loader fills a table that it finds. So this hook
    makes one with a text column for each cell of the first line.
#}
{% macro make_way_for_users_seeds() %}
    {% if execute and target.type == 'duckdb' and flags.WHICH in ('build', 'seed')
        and not lakeflow_monitor.is_root_project() and not lakeflow_monitor.is_dbt_2() %}
        {% for name in ('pipeline_settings', 'error_categories') if ['seed', project_name, name] | join('.') in selected_resources %}
            {% set seed = graph.nodes[['seed', project_name, name] | join('.')] %}
            {% set relation = api.Relation.create(database=seed.database, schema=seed.schema, identifier=seed.alias, type='table') %}
            {% set first_line = lakeflow_monitor.seed_lines(seed).rows[:1] | map('first') | select | join %}
            {% for header in lakeflow_monitor.csv_records(first_line, seed.config.delimiter) if header.cells %}
                {% set columns = {} %}
                {% for cell in header.cells %}
                    {% do columns.update({lakeflow_monitor.quoted([cell or 'column_' ~ loop.index]): seed.config.column_types.get(cell, 'string')}) %}
                {% endfor %}
                {% do lakeflow_monitor.execute_write(lakeflow_monitor.create_table(relation, lakeflow_monitor.no_rows(columns))) %}
                {% do adapter.cache_added(relation) %}
            {% endfor %}
        {% endfor %}
    {% endif %}
{% endmacro %}
