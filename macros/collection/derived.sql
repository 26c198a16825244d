{#
    Incremental models trust that the archive only grows. Where that is untrue, collection drops them, and the same
    build makes them again from the archive.
#}
{% macro drop_outdated_models(is_archive_new) %}
    {% for node in graph.nodes.values() if is_archive_new and node.config.materialized == 'lakeflow_increment' %}
        {% set relation = adapter.get_relation(node.database, node.schema, node.alias) %}
        {% if relation is not none %}
            {% do adapter.drop_relation(relation) %}
            {% do adapter.commit() %}
        {% endif %}
    {% endfor %}
{% endmacro %}
