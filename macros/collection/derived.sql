{#
    Incremental models trust that the archive only grows, and that they were built by this format of the project.
    Where either is untrue, collection drops them, and the same build makes them again from the archive.
#}
{% macro drop_outdated_models(has_archive_changed) %}
    {% set schemas = [] %}
    {% set outdated = [] %}
    {% for node in lakeflow_monitor.own_models() %}
        {% do schemas.append((node.database, node.schema)) %}
        {% if node.config.materialized == 'incremental' %}
            {% do outdated.append((node.database, node.schema, node.alias)) %}
        {% endif %}
    {% endfor %}

    {% set leftovers = lakeflow_monitor.format_1_leftovers(schemas | unique | list) %}
    {% if has_archive_changed or leftovers %}
        {% for database, schema, name in outdated + leftovers %}
            {% set relation = adapter.get_relation(database, schema, name) %}
            {% if relation is not none %}
                {% do adapter.drop_relation(relation) %}
                {% do adapter.commit() %}
            {% endif %}
        {% endfor %}
    {% endif %}
{% endmacro %}


{#
    What else must go from a schema of format 1: tables that are views now or the reverse, which dbt-databricks cannot swap
    in a Hive metastore, and inner models that no longer exist. Those tell the format, so they come last: a build that
    dies halfway is then finished by the next.
#}
{% macro format_1_leftovers(schemas) %}
    {% set obsolete = [] %}
    {% for name in ['update_history', 'update_log', 'update_work', 'flow_totals', 'pipeline_state', 'pipeline_hours', 'pipeline_facts'] %}
        {% for database, schema in schemas if adapter.get_relation(database, schema, 'int_lakeflow__' ~ name) is not none %}
            {% do obsolete.append((database, schema, 'int_lakeflow__' ~ name)) %}
        {% endfor %}
    {% endfor %}

    {% set swapped = [] %}
    {% for node in lakeflow_monitor.own_models() if obsolete %}
        {% set stored = adapter.get_relation(node.database, node.schema, node.alias) %}
        {% if stored is not none and stored.is_view != (node.config.materialized == 'view') %}
            {% do swapped.append((node.database, node.schema, node.alias)) %}
        {% endif %}
    {% endfor %}
    {{ return(swapped + obsolete) }}
{% endmacro %}


{# The nodes of the models that this project builds below the archive. Analysts' own are not among them. #}
{% macro own_models() %}
    {% set nodes = [] %}
    {% for node in graph.nodes.values() if node.resource_type == 'model' and node.package_name == 'lakeflow_monitor' %}
        {% if node.fqn[1] in ('staging', 'intermediate', 'marts', 'alerts') and node.config.materialized != 'ephemeral' %}
            {% do nodes.append(node) %}
        {% endif %}
    {% endfor %}
    {{ return(nodes | sort(attribute='name')) }}
{% endmacro %}
