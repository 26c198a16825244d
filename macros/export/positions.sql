{# What `lakeflow-monitor export` writes, and what its analyses share. Times come in microseconds. #}

{# Gives a new destination its rows. Without `since`, it starts an hour back. #}
{% macro start_export(destination, since, started_at) %}
    {% set insert %}
        insert into {{ lakeflow_monitor.own_relation('int_lakeflow__export_positions') }}
            (destination, stream_name, since, loaded_after, loaded_until, last_key, finished_at)
        select
            {{ lakeflow_monitor.literal(destination) }},
            stream_name,
            coalesce({{ lakeflow_monitor.from_micros(since) }}, {{ lakeflow_monitor.add_seconds(lakeflow_monitor.wall_clock(), -3600) }}),
            {{ lakeflow_monitor.from_micros(0) }},
            {{ lakeflow_monitor.from_micros(none) }},
            {{ lakeflow_monitor.literal(none) }},
            {{ lakeflow_monitor.from_micros(started_at) }}
        from (values ('counts'), ('errors'), ('runs')) as streams (stream_name)
    {% endset %}
    {% do lakeflow_monitor.execute_write(insert) %}
{% endmacro %}


{# The loads up to `loaded_until` are sent as far as `last_key`. They stay fixed until finished, so that the rest adds up. #}
{% macro record_export_progress(destination, stream, loaded_until, last_key) %}
    {% set update %}
        update {{ lakeflow_monitor.own_relation('int_lakeflow__export_positions') }}
        set loaded_until = {{ lakeflow_monitor.from_micros(loaded_until) }}, last_key = {{ lakeflow_monitor.literal(last_key) }}
        where destination = {{ lakeflow_monitor.literal(destination) }} and stream_name = {{ lakeflow_monitor.literal(stream) }}
    {% endset %}
    {% do lakeflow_monitor.execute_write(update) %}
{% endmacro %}


{% macro finish_export_loads(destination, stream, loaded_until, finished_at) %}
    {% set update %}
        update {{ lakeflow_monitor.own_relation('int_lakeflow__export_positions') }}
        set
            loaded_after = {{ lakeflow_monitor.from_micros(loaded_until) }},
            loaded_until = null,
            last_key = null,
            finished_at = {{ lakeflow_monitor.from_micros(finished_at) }}
        where destination = {{ lakeflow_monitor.literal(destination) }} and stream_name = {{ lakeflow_monitor.literal(stream) }}
    {% endset %}
    {% do lakeflow_monitor.execute_write(update) %}
{% endmacro %}


{% macro record_exported_runs(destination, run_keys) %}
    {% set insert %}
        insert into {{ lakeflow_monitor.own_relation('int_lakeflow__exported_runs') }} (destination, run_key)
        select {{ lakeflow_monitor.literal(destination) }}, run_key
        from (values {% for key in run_keys %}({{ lakeflow_monitor.literal(key) }}){{ ', ' if not loop.last }}{% endfor %}) as runs (run_key)
    {% endset %}
    {% do lakeflow_monitor.execute_write(insert) %}
{% endmacro %}
