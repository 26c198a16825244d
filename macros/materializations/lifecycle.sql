{# What both of our materializations do before their own work. #}
{% macro start_model(sql, is_new) %}
    {% for hook in pre_hooks %}
        {% do lakeflow_monitor.execute_write(render(hook.sql)) %}
    {% endfor %}
    {% if is_new and config.get('contract').enforced %}
        {% do get_assert_columns_equivalent(sql) %}
    {% endif %}
{% endmacro %}


{# What both do after it. The outcome shows in dbt's line for the model. #}
{% macro finish_model(relation, existing, outcome) %}
    {% do apply_grants(relation, config.get('grants'), should_revoke=existing is not none) %}
    {% for hook in post_hooks %}
        {% do lakeflow_monitor.execute_write(render(hook.sql)) %}
    {% endfor %}
    {% do store_raw_result('main', message=outcome, code='OK', rows_affected=none) %}
    {{ return({'relations': [relation]}) }}
{% endmacro %}


{# An older schema holds this view as a table. dbt-databricks would swap the two by renaming, which Spark refuses. #}
{% macro make_way_for_view(name) %}
    {% set stored = load_cached_relation(lakeflow_monitor.own_relation(name)) %}
    {% if stored is not none and stored.is_table %}
        {% do adapter.drop_relation(stored) %}
        {% do adapter.commit() %}
    {% endif %}
{% endmacro %}


{# A project's config outranks a package's, and a blanket `+materialized: table` would empty the archive. #}
{% macro require_materialization(name) %}
    {% if execute and model.resource_type == 'model' and model.config.materialized != name %}
        {% do lakeflow_monitor.raise_error(model.name ~ ' must stay materialized as ' ~ name ~ '. Remove the config that makes it '
            ~ model.config.materialized ~ '.') %}
    {% endif %}
{% endmacro %}
