{#
    Our conditions and the user's by the wall clock, with is_quiet for those that are snoozed or muted. It always has the
    row of monitor_stale, dated to when the monitor will be stale. `alerts` and its history both start from this.
#}
{% macro conditions_now(conditions, extra_alerts, snoozes) %}
    {% set columns = lakeflow_monitor.condition_columns() | join(', ') %}
    select
        *,
        coalesce(muted_until > now_at, false) or {{ lakeflow_monitor.is_snoozed('timed', snoozes) }} as is_quiet
    from (
        select
            *,
            {{ lakeflow_monitor.wall_clock() }} as now_at,
            max(case when rule = 'monitor_stale' then since end) over () as stale_at
        from (
            select {{ columns }} from {{ conditions }}
            union all
            select {{ columns }} from {{ extra_alerts }}
            where {{ lakeflow_monitor.is_in('model_name', lakeflow_monitor.setting('extra_alerts')) }}
        ) as united
    ) as timed
    -- Silence counts only over time in which the logs were being read.
    where not (is_silence and coalesce(observed_until > stale_at, false))
{% endmacro %}


{# A condition that a snooze now covers the alert with this alias. #}
{% macro is_snoozed(alert, snoozes) -%}
    exists (
        select 1 from {{ snoozes }} as snoozes
        where
            {{ lakeflow_monitor.names_alerts('snoozes') }}
            and snoozes.ends_at > {{ lakeflow_monitor.wall_clock() }}
            and coalesce(snoozes.starts_at <= {{ lakeflow_monitor.wall_clock() }}, true)
            and {{ lakeflow_monitor.is_empty_or('snoozes.alert_id', alert ~ '.alert_id') }}
            and {{ lakeflow_monitor.is_empty_or('snoozes.rule', alert ~ '.rule') }}
            and {{ lakeflow_monitor.is_empty_or('snoozes.pipeline_id', alert ~ '.pipeline_id') }}
            and (
                coalesce(trim(snoozes.pipeline_name), '') = ''
                or lower(coalesce({{ alert }}.pipeline_name, {{ alert }}.pipeline_id, case when {{ alert }}.rule = 'outage' then '' end))
                like {{ lakeflow_monitor.like_pattern('trim(snoozes.pipeline_name)') }} escape '!'
            )
    )
{%- endmacro %}


{# A snooze that names nothing would quiet everything, so it does not apply. #}
{% macro names_alerts(snooze) -%}
    trim(concat_ws('', {{ snooze }}.alert_id, {{ snooze }}.rule, {{ snooze }}.pipeline_id, {{ snooze }}.pipeline_name)) != ''
{%- endmacro %}


{% macro is_empty_or(wanted, value) -%}
    coalesce(lower(trim({{ wanted }})), '') in ('', lower(coalesce({{ value }}, '')))
{%- endmacro %}


{# An aggregate: the names in order, cut to a length that a message can carry. #}
{% macro name_list(name) -%}
    case
        when length({{ lakeflow_monitor.join_distinct(name) }}) <= 1000 then {{ lakeflow_monitor.join_distinct(name) }}
        else left({{ lakeflow_monitor.join_distinct(name) }}, 1000) || '... (' || cast(count(*) as string) || ' in all)'
    end
{%- endmacro %}
