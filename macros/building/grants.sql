{#
    Grants for lakeflow_analysts and lakeflow_on_call, on Databricks. They are hooks and not `grants` config, which in
    dbt_project.yml could not see the project's vars. "Grants" in docs/deploying.md has the rules.
#}

{# Every model's post-hook. Replacing a view can drop its grants, so a view gets them back at once. #}
{% macro grant_view() %}
    {% if execute and lakeflow_monitor.has_grantees() and model.config.materialized == 'view' %}
        {% do lakeflow_monitor.grant_select(graph.nodes[model.unique_id], this) %}
    {% endif %}
{% endmacro %}


{# The hook at the end. Tables keep their grants, and can wait: a misspelt group then cannot hold back the alerts. #}
{% macro grant_tables_and_schemas(results) %}
    {% if execute and lakeflow_monitor.has_grantees() and not lakeflow_monitor.is_project_unchanged() %}
        {% set schemas = [] %}
        {% for result in results if result.status == 'success' and result.node.resource_type == 'model' %}
            {% set node = graph.nodes[result.node.unique_id] %}
            {% if lakeflow_monitor.is_public(node) %}
                {% set relation = api.Relation.create(database=node.database, schema=node.schema, identifier=node.alias) %}
                {% do lakeflow_monitor.grant_select(node, relation) if node.config.materialized != 'view' %}
                {% do schemas.append(relation.without_identifier()) %}
            {% endif %}
        {% endfor %}
        {% for schema in schemas | unique %}
            {% for grantee in lakeflow_monitor.grantees('analysts', 'on_call') %}
                {% call statement('grant') %}
                    grant {{ 'usage' if schema.is_hive_metastore() else 'use schema' }} on schema {{ schema }} to {{ adapter.quote(grantee) }}
                {% endcall %}
            {% endfor %}
        {% endfor %}
    {% endif %}
{% endmacro %}


{# As with dbt's `grants` config, which this adds to, whoever is not named loses the grant. #}
{% macro grant_select(node, relation) %}
    {% if lakeflow_monitor.is_public(node) %}
        {% set readers = lakeflow_monitor.grantees('on_call') if lakeflow_monitor.is_unmasked(node)
            else lakeflow_monitor.grantees('analysts', 'on_call') %}
        {% set grants = {'select': readers, 'modify': readers} if node.name == 'alert_snoozes' else {'select': readers} %}
        {% for privilege, names in (node.config.grants or {}).items() %}
            {% set all_names = grants.get(privilege | lower, []) + ([names] if names is string else names) %}
            {% do grants.update({privilege | lower: all_names | unique | list}) %}
        {% endfor %}
        {% do apply_grants(relation, grants, should_revoke=true) %}
    {% endif %}
{% endmacro %}


{% macro has_grantees() %}
    {{ return(target.type == 'databricks' and lakeflow_monitor.grantees('analysts', 'on_call') | length > 0) }}
{% endmacro %}


{# The names in the settings that are given as arguments. #}
{% macro grantees() %}
    {% set names = [] %}
    {% for setting in varargs %}
        {% for name in lakeflow_monitor.setting(setting) %}
            {% if '`' in name or not name | trim %}
                {% do lakeflow_monitor.raise_error('lakeflow_' ~ setting ~ ' has the entry "' ~ name ~ '". Give the name of a group, '
                    ~ 'the address of a user or the application id of a service principal, without backticks.') %}
            {% endif %}
            {% do names.append(name | trim) %}
        {% endfor %}
    {% endfor %}
    {{ return(names | unique | list) }}
{% endmacro %}


{# The hook at the start, so that a bad name stops the command before its first write. #}
{% macro check_grantees() %}
    {% do lakeflow_monitor.grantees('analysts', 'on_call') %}
{% endmacro %}


{% macro is_public(node) %}
    {{ return(node.package_name == 'lakeflow_monitor' and not node.name.startswith(('int_', 'stg_'))) }}
{% endmacro %}


{# Whether a model can show events as they were logged: the archive's own, and an analyst's model that reads those. #}
{% macro is_unmasked(node) %}
    {% if node.fqn[1] != 'custom' %}
        {{ return(node.fqn[1] in ('archive', 'readers') and node.name != 'source_status') }}
    {% endif %}
    {% for id in node.depends_on.nodes if id in graph.nodes and lakeflow_monitor.is_unmasked(graph.nodes[id]) %}
        {{ return(true) }}
    {% endfor %}
    {{ return(false) }}
{% endmacro %}
