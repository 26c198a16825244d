{# Sentences that run_health and alerts share, over the columns of int_lakeflow__pipeline_state. #}

{% macro down_reason() -%}
    case
        when not is_live then 'It is continuous, and no update has followed the one that is ' || run_status || '.'
        else 'No heartbeat for '
            || {{ lakeflow_monitor.duration_text(lakeflow_monitor.seconds_between('greatest(last_report_at, started_at)', 'observed_until')) }}
            || '; one is due every ' || cast(heartbeat_seconds as string) || ' s.'
    end
{%- endmacro %}


{% macro stuck_reason() -%}
    'The update is still ' || coalesce(run_status, 'open') || ' after '
    || {{ lakeflow_monitor.duration_text(lakeflow_monitor.seconds_between('started_at', 'observed_until')) }}
    || coalesce('; it usually takes ' || {{ lakeflow_monitor.duration_text('median_duration_seconds') }}, '') || '.'
{%- endmacro %}


{% macro overdue_reason() -%}
    coalesce(
        'No success for ' || {{ lakeflow_monitor.duration_text(lakeflow_monitor.seconds_between('last_success_at', 'observed_until')) }},
        case when first_event_at is null then 'It has logged no event at all' else 'It has never succeeded' end
    )
    || case when expected_interval_seconds is null then '; it usually succeeds every ' else '; one is expected every ' end
    || {{ lakeflow_monitor.duration_text('coalesce(expected_interval_seconds, inferred_interval_seconds)') }} || '.'
{%- endmacro %}
