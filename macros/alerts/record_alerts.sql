{#
    The hook at the end of a command that has built the conditions. Only a hook can follow the user's own rules without
    being skipped when one of them fails. Ours are recorded first, since on DuckDB a rule's error can stop the hook.
#}
{% macro record_alerts(results) %}
    {% set built = results | selectattr('status', 'eq', 'success') | map(attribute='node.unique_id') | list if execute else [] %}
    {% if 'model.lakeflow_monitor.int_lakeflow__alert_conditions' in built and not flags.EMPTY %}
        {% set has_extra_alerts = lakeflow_monitor.setting('extra_alerts') | length > 0 %}
        {% do lakeflow_monitor.update_alert_log() if target.type == 'duckdb' or not has_extra_alerts %}
        {% if has_extra_alerts %}
            {% do lakeflow_monitor.collect_extra_alerts(results) %}
            {% do lakeflow_monitor.update_alert_log() %}
        {% endif %}
    {% endif %}
{% endmacro %}


{# One statement opens, refreshes and closes, so a build that dies records all of it or nothing. #}
{% macro update_alert_log() %}
    {% set log = lakeflow_monitor.own_relation('int_lakeflow__alert_log') %}
    {% do lakeflow_monitor.merge_rows(log, lakeflow_monitor.alert_log_changes(log), ['alert_id', 'recorded_at']) %}
{% endmacro %}


{# The rows of the log that are open, or that open or close now. #}
{% macro alert_log_changes(log) %}
    {% set columns = lakeflow_monitor.alert_columns() %}
    with conditions as (
        {{ lakeflow_monitor.conditions_now(
            lakeflow_monitor.own_relation('int_lakeflow__alert_conditions'),
            lakeflow_monitor.own_relation('int_lakeflow__extra_alerts'),
            lakeflow_monitor.own_relation('alert_snoozes'),
        ) }}
    ),

    open_rows as (
        select * from {{ log }} where closed_at is null
    ),

    pairs as (
        select
            {%- for name in columns %}
            case when conditions.alert_id is null then open_rows.{{ name }} else conditions.{{ name }} end as {{ name }},
            {%- endfor %}
            open_rows.recorded_at,
            open_rows.shown_at,
            open_rows.paged_at,
            conditions.alert_id is null as is_over,
            conditions.is_quiet,
            {{ lakeflow_monitor.wall_clock() }} as now_at
        from conditions
        full join open_rows
            on
                conditions.alert_id = open_rows.alert_id
                -- A monitor that was stale and is fresh again closes that row, and starts the next.
                and not (conditions.rule = 'monitor_stale' and open_rows.since < conditions.now_at and conditions.since >= conditions.now_at)
    )

    select
        {{ columns | join(', ') }},
        coalesce(recorded_at, now_at) as recorded_at,
        case when is_over then now_at end as closed_at,
        coalesce(shown_at, case when not is_quiet then now_at end) as shown_at,
        coalesce(paged_at, case when not is_quiet and severity = 'page' then now_at end) as paged_at,
        now_at as seen_at
    from pairs
    -- A look at the past, with lakeflow_as_of, leaves the history alone.
    where now_at >= (select coalesce(max(seen_at), {{ lakeflow_monitor.from_micros(0) }}) from {{ log }})
{% endmacro %}
