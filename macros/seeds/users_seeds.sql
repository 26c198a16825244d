{#
    On DuckDB, dbt's own loader fails when a seed's columns change. A package cannot set full_refresh on the seed of the
    project that installs it, so this hook drops the old table just before that seed is loaded.
#}
{% macro make_way_for_users_seeds() %}
    {% if execute and target.type == 'duckdb' and flags.WHICH in ('build', 'seed') and not lakeflow_monitor.is_root_project() %}
        {% for name in ('pipeline_settings', 'error_categories') if ['seed', project_name, name] | join('.') in selected_resources %}
            {% set seed = graph.nodes[['seed', project_name, name] | join('.')] %}
            {% set stored = adapter.get_relation(seed.database, seed.schema, seed.alias) %}
            {% if stored is not none %}
                {% do adapter.drop_relation(stored) %}
                {% do adapter.commit() %}
            {% endif %}
        {% endfor %}
    {% endif %}
{% endmacro %}
