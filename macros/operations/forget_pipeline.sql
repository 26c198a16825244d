{% macro forget_pipeline(pipeline_id, confirm=none) %}
    {% set archive = lakeflow_monitor.own_relation('event_archive') %}
    {% set is_it = 'pipeline_id = ' ~ lakeflow_monitor.literal(pipeline_id) %}
    {% set events = lakeflow_monitor.fetch('select count(*) as events from ' ~ archive ~ ' where ' ~ is_it)[0].events %}
    {% if not events %}
        {% do lakeflow_monitor.raise_error('The archive has no event of pipeline ' ~ pipeline_id ~ '. Give its id, as run_health shows it.') %}
    {% elif confirm != pipeline_id %}
        {% do lakeflow_monitor.raise_error('Nothing was removed. To delete the ' ~ events ~ ' events of this pipeline for good, repeat its id: '
            ~ '--args \'{pipeline_id: ' ~ pipeline_id ~ ', confirm: ' ~ pipeline_id ~ '}\'') %}
    {% endif %}

    {# Sources forget what they have read first, and the archive goes last, so that a failed run can be repeated. #}
    {% do lakeflow_monitor.execute_write('update ' ~ lakeflow_monitor.own_relation('int_lakeflow__collection_state')
        ~ ' set signature = null, archive_loaded_at = null') %}
    {% set ledgers = ['int_lakeflow__alert_log', 'int_lakeflow__extra_alerts', 'alert_snoozes'] %}
    {% for node in lakeflow_monitor.own_models() + graph.nodes.values() | selectattr('name', 'in', ledgers) | list %}
        {% set relation = adapter.get_relation(node.database, node.schema, node.alias) %}
        {% if relation is not none and not relation.is_view and 'pipeline_id' in get_columns_in_query('select * from ' ~ relation) %}
            {% do lakeflow_monitor.execute_write('delete from ' ~ relation ~ ' where ' ~ is_it) %}
        {% endif %}
    {% endfor %}
    {% do lakeflow_monitor.execute_write('delete from ' ~ archive ~ ' where ' ~ is_it) %}
    {% do print('Removed ' ~ events ~ ' events. The next build loads whatever its sources still hold of this pipeline, '
        ~ 'unless it is in lakeflow_exclude_pipelines.') %}
{% endmacro %}
