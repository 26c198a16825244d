{#
    The hook at the end, which puts the archive's descriptions in Databricks' catalog. The views have persist_docs for
    that. On a table that is never replaced, it would cost two statements and a Delta commit in every lean build.
#}
{% macro describe_archive(results) %}
    {% set id = 'model.lakeflow_monitor.event_archive' %}
    {% if execute and target.type == 'databricks' and not lakeflow_monitor.is_project_unchanged() %}
        {% if id in results | selectattr('status', 'eq', 'success') | map(attribute='node.unique_id') %}
            {% set archive = lakeflow_monitor.own_relation('event_archive') %}
            {% set node = graph.nodes[id] %}
            {% set changed = adapter.get_persist_doc_columns(adapter.get_columns_in_relation(archive), node.columns) %}
            {% if changed %}
                {% call statement('describe_table') %}
                    comment on table {{ archive }} is {{ lakeflow_monitor.literal(node.description) }}
                {% endcall %}
                {% call statement('describe_columns') %}
                    alter table {{ archive }} alter column
                    {%- for name, column in changed.items() %}
                        {{ adapter.quote(name) }} comment {{ lakeflow_monitor.literal(column.description) }}{{ ',' if not loop.last }}
                    {%- endfor %}
                {% endcall %}
            {% endif %}
        {% endif %}
    {% endif %}
{% endmacro %}
