{% macro forget_pipeline(pipeline_id, confirm=none) %}
    {% set archive = lakeflow_monitor.own_relation('event_archive') %}
    {% set is_it = 'pipeline_id = ' ~ lakeflow_monitor.literal(pipeline_id) %}
    {% set events = lakeflow_monitor.fetch('select count(*) as events from ' ~ archive ~ ' where ' ~ is_it)[0].events %}
    {% if not events %}
        {% do lakeflow_monitor.raise_error('The archive has no event of pipeline ' ~ pipeline_id ~ '. Give its id, as run_health shows it.') %}
    {% elif confirm != pipeline_id %}
        {% do lakeflow_monitor.raise_error('Nothing was removed. To delete the ' ~ events ~ ' events of this pipeline, repeat its id: '
            ~ '--args \'{pipeline_id: ' ~ pipeline_id ~ ', confirm: ' ~ pipeline_id ~ '}\'') %}
    {% endif %}

    {# Sources forget what they have read first, and the archive goes last, so that a failed run can be repeated. #}
    {% do lakeflow_monitor.execute_write('update ' ~ lakeflow_monitor.own_relation('int_lakeflow__collection_state')
        ~ ' set signature = null, archive_loaded_at = null') %}
    {% set changed = lakeflow_monitor.forget_notes(is_it) %}
    {% do lakeflow_monitor.close_as_forgotten(is_it) %}
    {% set ledgers = ['int_lakeflow__extra_alerts', 'alert_snoozes', 'int_lakeflow__inbox'] %}
    {% set ours = graph.nodes.values() | selectattr('package_name', 'eq', 'lakeflow_monitor') %}
    {% for node in lakeflow_monitor.own_models() + ours | selectattr('name', 'in', ledgers) | list %}
        {% set relation = adapter.get_relation(node.database, node.schema, node.alias) %}
        {% if relation is not none and not relation.is_view and 'pipeline_id' in get_columns_in_query('select * from ' ~ relation) %}
            {% do lakeflow_monitor.execute_write('delete from ' ~ relation ~ ' where ' ~ is_it) %}
            {% do changed.append(relation) %}
        {% endif %}
    {% endfor %}
    {% do lakeflow_monitor.execute_write('delete from ' ~ archive ~ ' where ' ~ is_it) %}
    {% do print('Removed ' ~ events ~ ' events. The next build loads whatever its sources still hold of this pipeline, '
        ~ 'unless it is in lakeflow_exclude_pipelines.') %}
    {% if target.type != 'duckdb' %}
        {% do print('Delta keeps deleted rows in its old files, where time travel can read them. To erase those, run REORG TABLE <table> '
            ~ 'APPLY (PURGE) now, and VACUUM <table> once they have passed its retention, by default in 7 days, on each of:\n  '
            ~ ([archive] + changed) | join('\n  ')) %}
    {% endif %}
{% endmacro %}


{# A note names only its alert, so it must go while the log still knows whose that is. Gives the table in a list, if it exists. #}
{% macro forget_notes(is_it) %}
    {% set notes = load_cached_relation(lakeflow_monitor.own_relation('alert_notes')) %}
    {% set delete %}
        merge into {{ notes }} as notes
        using (
            select distinct lower(alert_id) as alert_id
            from ({{ lakeflow_monitor.stored_rows('int_lakeflow__alert_log', {'alert_id': 'string', 'pipeline_id': 'string'}) }}) as logged
            where {{ is_it }}
        ) as forgotten on lower(notes.alert_id) = forgotten.alert_id
        when matched then delete
    {% endset %}
    {% do lakeflow_monitor.execute_write(delete) if notes else none %}
    {{ return([notes] if notes else []) }}
{% endmacro %}


{# An open alert leaves a row that says nothing of its pipeline, so that whoever was told of it hears why it has closed. #}
{% macro close_as_forgotten(is_it) %}
    {% set log = load_cached_relation(lakeflow_monitor.own_relation('int_lakeflow__alert_log')) %}
    {% if log is not none %}
        {% do lakeflow_monitor.add_missing_columns(log, lakeflow_monitor.alert_log_columns()) %}
        {% set update %}
            update {{ log }} set
                {%- for name in lakeflow_monitor.condition_columns() | reject('in', ['alert_id', 'rule', 'severity', 'since', 'reason']) %}
                {{ name }} = null,
                {%- endfor %}
                reason = 'Its pipeline was forgotten.',
                closed_at = greatest(recorded_at, {{ lakeflow_monitor.wall_clock() }}),
                closed_because = 'forgotten'
            where {{ is_it }} and closed_at is null
        {% endset %}
        {% do lakeflow_monitor.execute_write(update) %}
    {% endif %}
{% endmacro %}
