{#
    Who may read what on Databricks: lakeflow_analysts and lakeflow_on_call. The other engines have no grants. Nobody needs one
    on the schema of the inner models, since a view reads with its owner's rights.
#}

{#
    The value of a public model's `grants` config. It stands in each model, since dbt_project.yml cannot see the project's
    vars. A model that shows events as they were logged is not masked.
#}
{% macro grants(is_masked=true) %}
    {% set readers = lakeflow_monitor.grantees('analysts', 'on_call') if is_masked else lakeflow_monitor.grantees('on_call') %}
    {{ return({'+select': readers} if lakeflow_monitor.has_grantees() else {}) }}
{% endmacro %}


{#
    The hook at the end, for what that config cannot do: the schemas; the archive, snoozes and notes, where a misspelt group
    would hold back the alerts; and the analysts' models, whose readers depend on their lineage.
#}
{% macro grant_the_rest(results) %}
    {% set schemas = [] %}
    {% for result in results if lakeflow_monitor.has_grantees() and result.status == 'success' and result.node.resource_type == 'model' %}
        {% set node = graph.nodes[result.node.unique_id] %}
        {% if node.package_name == 'lakeflow_monitor' and not node.name.startswith(('int_', 'stg_')) %}
            {% set relation = api.Relation.create(database=node.database, schema=node.schema, identifier=node.alias) %}
            {% do lakeflow_monitor.grant_to_readers(node, relation) if node.fqn[1] == 'custom' or node.config.materialized == 'lakeflow_ledger' %}
            {% do schemas.append(relation.without_identifier()) if relation.without_identifier() not in schemas %}
        {% endif %}
    {% endfor %}
    {% for schema in schemas %}
        {% for grantee in lakeflow_monitor.grantees('analysts', 'on_call') %}
            {% call statement('grant') %}
                grant {{ 'usage' if schema.is_hive_metastore() else 'use schema' }} on schema {{ schema }} to {{ adapter.quote(grantee) }}
            {% endcall %}
        {% endfor %}
    {% endfor %}
{% endmacro %}


{# As with dbt's `grants` config, which this adds to, whoever is not named loses the grant. #}
{% macro grant_to_readers(node, relation) %}
    {% set readers = lakeflow_monitor.grants(is_masked=not lakeflow_monitor.is_unmasked(node))['+select'] %}
    {% set grants = {'select': readers, 'modify': readers} if node.name in ('alert_snoozes', 'alert_notes') else {'select': readers} %}
    {% for privilege, names in (node.config.grants or {}).items() %}
        {% set all_names = grants.get(privilege | lower, []) + ([names] if names is string else names) %}
        {% do grants.update({privilege | lower: all_names | unique(case_sensitive=false) | list}) %}
    {% endfor %}
    {% do apply_grants(relation, grants, should_revoke=true) %}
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
            {% do names.append(name | trim) if name | trim not in names %}
        {% endfor %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}
