{#
    The adapter's own materializations, less the work that a lean build can do without. dbt ignores these in a project
    that installs the package.
#}
{% materialization view, adapter='databricks' %}
    {{ return(lakeflow_monitor.keep_current_view() or dbt.materialization_view_databricks()) }}
{% endmaterialization %}

{% materialization view, adapter='spark' %}
    {{ return(lakeflow_monitor.keep_current_view() or dbt.materialization_view_spark()) }}
{% endmaterialization %}

{% materialization view, adapter='duckdb' %}
    {{ return(lakeflow_monitor.keep_current_view() or dbt.materialization_view_duckdb()) }}
{% endmaterialization %}


{# The materialization's result if the view can stay, or none. Its SQL may depend on what the model found as it compiled. #}
{% macro keep_current_view() %}
    {% set notes = lakeflow_monitor.build_notes() %}
    {% set existing = load_cached_relation(this) %}
    {% if not notes.is_recorded or model.fqn[1] == 'custom' %}
        {{ return(none) }}
    {% endif %}
    {% do notes.built.update({model.name: lakeflow_monitor.digest(sql)}) %}
    {% if existing is none or not existing.is_view or notes.stored.get(model.name) != notes.built[model.name] %}
        {{ return(none) }}
    {% endif %}
    {% do store_raw_result('main', message='UNCHANGED', code='OK', rows_affected=none) %}
    {{ return({'relations': [existing]}) }}
{% endmacro %}


{#
    At each increment, dbt-databricks asks Unity Catalog seven questions to find changes of config. Its switch for that is
    set here, since it should hold only while nothing has changed, and dbt 1.12 reports it as deprecated in a config block.
#}
{% materialization incremental, adapter='databricks', supported_languages=['sql', 'python'] %}
    {% if lakeflow_monitor.is_project_unchanged() and model.fqn[1] != 'custom' %}
        {% do config.model.config.extra.update({'incremental_apply_config_changes': false}) %}
    {% endif %}
    {{ return(dbt.materialization_incremental_databricks()) }}
{% endmaterialization %}


{# Replaces dbt's macro of this name. Unchanged code gives unchanged columns, so two statements need not compare them. #}
{% macro incremental_validate_on_schema_change(on_schema_change, default='ignore') %}
    {% if lakeflow_monitor.is_project_unchanged() and model.fqn[1] != 'custom' %}
        {{ return('ignore') }}
    {% endif %}
    {{ return(dbt.incremental_validate_on_schema_change(on_schema_change, default)) }}
{% endmacro %}
