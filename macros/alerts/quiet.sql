{# A condition that the alert with this alias is muted or snoozed, by the wall clock or the one given. #}
{% macro is_quiet(alert, snoozes, clock=none) -%}
    (
        coalesce({{ alert }}.muted_until > {{ clock or lakeflow_monitor.wall_clock() }}, false)
        or {{ lakeflow_monitor.is_snoozed(alert, snoozes, clock) }}
    )
{%- endmacro %}


{% macro is_snoozed(alert, snoozes, clock=none) -%}
    {%- set clock = clock or lakeflow_monitor.wall_clock() -%}
    exists (
        select 1 from {{ snoozes }} as snoozes
        where
            {{ lakeflow_monitor.is_meant_by('snoozes', alert) }}
            and snoozes.ends_at > {{ clock }}
            and coalesce(snoozes.starts_at <= {{ clock }}, true)
    )
{%- endmacro %}


{# Whether a snooze names an alert, whatever their times. Both are aliases. #}
{% macro is_meant_by(snooze, alert) -%}
    {{ lakeflow_monitor.names_alerts(snooze) }}
    {%- for name in ('alert_id', 'rule', 'pipeline_id') %}
    and {{ lakeflow_monitor.is_empty_or(snooze ~ '.' ~ name, alert ~ '.' ~ name) }}
    {%- endfor %}
    and (
        coalesce(trim({{ snooze }}.pipeline_name), '') = ''
        or lower(coalesce({{ alert }}.pipeline_name, {{ alert }}.pipeline_id, case when {{ alert }}.rule = 'outage' then '' end))
        like {{ lakeflow_monitor.like_pattern('trim(' ~ snooze ~ '.pipeline_name)') }} escape '!'
    )
{%- endmacro %}


{# A snooze that names nothing would quiet everything, so it does not apply. #}
{% macro names_alerts(snooze) -%}
    trim(concat_ws('', {{ snooze }}.alert_id, {{ snooze }}.rule, {{ snooze }}.pipeline_id, {{ snooze }}.pipeline_name)) != ''
{%- endmacro %}


{% macro is_empty_or(wanted, value) -%}
    coalesce(lower(trim({{ wanted }})), '') in ('', lower(coalesce({{ value }}, '')))
{%- endmacro %}
