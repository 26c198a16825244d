{# Applies a node's grants, descriptions and post-hooks, as dbt's own materializations do. The outcome shows in dbt's line for it. #}
{% macro finish_table(relation, existing, outcome) %}
    {% do apply_grants(relation, config.get('grants'), should_revoke=existing is not none) %}
    {% do persist_docs(relation, model) %}
    {% do lakeflow_monitor.run_all_hooks(post_hooks) %}
    {% do store_raw_result('main', message=outcome, code='OK', rows_affected=none) %}
    {{ return({'relations': [relation]}) }}
{% endmacro %}


{# Our writes commit one by one, so no hook is inside or outside a transaction. #}
{% macro run_all_hooks(hooks) %}
    {% for hook in hooks if render(hook.sql) | trim %}
        {% do lakeflow_monitor.execute_write(render(hook.sql)) %}
    {% endfor %}
{% endmacro %}
