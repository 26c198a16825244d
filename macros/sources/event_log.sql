{# Keys pipeline_id and dataset. One query may not read two pipelines' logs, so each call has a statement of its own. #}
{% macro event_log_reads(source) %}
    {% set argument = lakeflow_monitor.literal(source.location) if source.kind == 'pipeline_id'
        else 'table(' ~ lakeflow_monitor.quoted_table(source.location) ~ ')' %}
    {% set texts = lakeflow_monitor.spark_texts('event_log(' ~ argument ~ ')', lakeflow_monitor.window_condition(source, 'timestamp')) %}
    {{ return([lakeflow_monitor.new_read(source, texts, is_alone=true)]) }}
{% endmacro %}
