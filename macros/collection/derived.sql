{#
    Incremental models trust that the archive only grows. Where that is untrue, collection drops them, and the same build
    makes them again from the archive. One that refuses a full refresh cannot be made again, and stays.
#}
{% macro drop_derived_models() %}
    {% for node in lakeflow_monitor.own_models() if node.config.materialized == 'incremental' and node.config.full_refresh is not false %}
        {% do lakeflow_monitor.drop_if_stored(node.database, node.schema, node.alias) %}
    {% endfor %}
{% endmacro %}


{% macro drop_if_stored(database, schema, name) %}
    {% set relation = adapter.get_relation(database, schema, name) %}
    {% if relation is not none %}
        {% do adapter.drop_relation(relation) %}
        {% do adapter.commit() %}
    {% endif %}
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
