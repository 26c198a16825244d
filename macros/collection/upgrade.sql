{# The format of what this release stores. Raise it when stored rows must be worked out or masked again. #}
{% macro stored_format() %}
    {{ return(3) }}
{% endmacro %}


{# Each step can be repeated, and the state notes the format only afterwards. So the next build finishes one that dies. #}
{% macro upgrade() %}
    {% do lakeflow_monitor.drop_derived_models() %}
    {% do lakeflow_monitor.drop_leftovers() %}
    {% do lakeflow_monitor.upgrade_alerts() %}
{% endmacro %}


{#
    Models that a release built and this one does not, whose text may be unmasked; those that have moved to another
    schema; the inboxes of its builds that died; and models that changed between table and view.
#}
{% macro drop_leftovers() %}
    {% set retired = [
        'build_record', 'drop_status', 'flow_totals', 'incident_causes', 'job_triggers', 'pipeline_facts', 'pipeline_hours',
        'pipeline_state', 'promise_status', 'update_history', 'update_log', 'update_work',
    ] %}
    {% set archive = graph.nodes['model.lakeflow_monitor.event_archive'] %}
    {% set movable = lakeflow_monitor.own_models() | selectattr('fqn.1', 'eq', 'intermediate') | list %}
    {% for home in (lakeflow_monitor.own_models() + [archive]) | unique(attribute='schema') %}
        {% for name in retired %}
            {% do lakeflow_monitor.drop_if_stored(home.database, home.schema, 'int_lakeflow__' ~ name) %}
        {% endfor %}
        {% for node in movable if node.schema | lower != home.schema | lower %}
            {% do lakeflow_monitor.drop_if_stored(home.database, home.schema, node.alias) %}
        {% endfor %}
    {% endfor %}
    {% set listing = 'show tables in ' ~ lakeflow_monitor.own_relation('event_archive').without_identifier()
        ~ ' like ' ~ lakeflow_monitor.literal(archive.alias ~ '__inbox_*') %}
    {% for row in (lakeflow_monitor.fetch(listing) if target.type != 'duckdb' else []) %}
        {% do lakeflow_monitor.drop_if_stored(archive.database, archive.schema, row.tableName) %}
    {% endfor %}
    {# In a Hive metastore, dbt-databricks cannot swap one for the other. #}
    {% for node in lakeflow_monitor.own_models() %}
        {% set stored = adapter.get_relation(node.database, node.schema, node.alias) %}
        {% if stored is not none and stored.is_view != (node.config.materialized == 'view') %}
            {% do lakeflow_monitor.drop_if_stored(node.database, node.schema, node.alias) %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# The alerts cannot be worked out again, so their text is masked where it stands. Format 2's log did not say whose rule raised one. #}
{% macro upgrade_alerts() %}
    {% set log = load_cached_relation(lakeflow_monitor.own_relation('int_lakeflow__alert_log')) %}
    {% set extra_alerts = load_cached_relation(lakeflow_monitor.own_relation('int_lakeflow__extra_alerts')) %}
    {% for relation in [log, extra_alerts] | select %}
        {% set mask %}
            update {{ relation }} set
                {%- for name in lakeflow_monitor.alert_text_columns() %}
                {{ name }} = {{ lakeflow_monitor.mask_secrets(name) }}{{ ',' if not loop.last }}
                {%- endfor %}
        {% endset %}
        {% do lakeflow_monitor.execute_write(mask) %}
    {% endfor %}
    {% if log and extra_alerts %}
        {% do lakeflow_monitor.add_missing_columns(log, lakeflow_monitor.alert_log_columns()) %}
        {% set name_models %}
            merge into {{ log }} as logged
            using {{ extra_alerts }} as extra on logged.alert_id = extra.alert_id
            when matched then update set model_name = extra.model_name
        {% endset %}
        {% do lakeflow_monitor.execute_write(name_models) %}
    {% endif %}
{% endmacro %}
