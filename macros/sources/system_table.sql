{# Key system_table. Databricks refuses a read of it that is not selective, so its time is compared as it stands. #}
{% macro system_table_reads(source) %}
    {% set table = lakeflow_monitor.quoted_table(source.table_name) %}
    {% set workspaces = lakeflow_monitor.setting('workspace_ids') %}
    {% set relation %}
        (select * from {{ table }} where {{ lakeflow_monitor.is_in('cast(workspace_id as string)', workspaces) if workspaces else 'true' }})
    {% endset %}
    {% if target.type == 'duckdb' %}
        {{ return(lakeflow_monitor.duckdb__relation_reads(source, relation, none)) }}
    {% endif %}
    {% set texts = lakeflow_monitor.spark_texts(relation, lakeflow_monitor.is_in_window(source, 'event_time')) %}
    {{ return([lakeflow_monitor.new_read(source, texts, is_alone=true)]) }}
{% endmacro %}


{# The table has two names, and an account may have either. Gives the other one where only that can be used. #}
{% macro system_table_name(location) %}
    {% set names = ['system.lakeflow.pipeline_events', 'system.lakeflow_pipeline_events_preview.pipeline_events'] %}
    {% set given = lakeflow_monitor.name_parts(location) | join('.') | lower %}
    {% for name in [given] + names | reject('eq', given) | list if given in names %}
        {% if not lakeflow_monitor.attempt('select event_time from ' ~ lakeflow_monitor.quoted_table(name) ~ ' where false').is_lasting %}
            {{ return(name) }}
        {% endif %}
    {% endfor %}
    {{ return(location) }}
{% endmacro %}
