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


{# The table has two names, and an account may have either. Gives the table_name that can be used, or the failure of both. #}
{% macro find_system_table(location) %}
    {% set names = ['system.lakeflow.pipeline_events', 'system.lakeflow_pipeline_events_preview.pipeline_events'] %}
    {% set given = lakeflow_monitor.name_parts(location) | join('.') | lower %}
    {% if given not in names %}
        {{ return({'table_name': location}) }}
    {% endif %}

    {% set tried = [] %}
    {% for name in [given] + names | reject('eq', given) | list %}
        {% set outcome = lakeflow_monitor.attempt('select event_time from ' ~ lakeflow_monitor.quoted_table(name) ~ ' where false') %}
        {% if not outcome.is_lasting %}
            {{ return({'table_name': name}) }}
        {% endif %}
        {% do tried.append(dict(outcome, name=name, schema=name.rpartition('.')[0])) %}
    {% endfor %}
    {% set refused = tried | selectattr('is_refused') | first | default(none) %}
    {% if refused %}
        {{ return({'failure': 'Permission to read ' ~ refused.name ~ ' is denied. Have an admin grant this identity USE CATALOG on system, '
            ~ 'and USE SCHEMA and SELECT on ' ~ refused.schema ~ '.'}) }}
    {% endif %}
    {{ return({'failure': tried[0].failure ~ ' Nor can ' ~ tried[1].name ~ ' be read. Ask an admin whether the account has either, '
        ~ 'and for USE CATALOG on system, with USE SCHEMA and SELECT on its schema.'}) }}
{% endmacro %}
