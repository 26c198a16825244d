{# A condition that a fault of int_lakeflow__traced_faults can explain one downstream of it. Arguments are aliases. #}
{% macro can_explain(cause, effect) -%}
    {{ effect }}.may_follow_upstream and {{ cause }}.is_told and {{ cause }}.stops_pipeline
    -- Only a lower number can explain a fault, so that two pipelines in a cycle cannot explain each other.
    and {{ cause }}.fault_number < {{ effect }}.fault_number
    -- An upstream that still succeeded after this fault began is not its cause.
    and least({{ cause }}.since, {{ cause }}.last_success_at) <= {{ effect }}.since
    -- Nor is one without which this pipeline has gone on running.
    and (
        not {{ effect }}.is_missed_run
        or coalesce({{ lakeflow_monitor.seconds_between(cause ~ '.since', effect ~ '.last_success_at') }} <= 3600, true)
    )
{%- endmacro %}


{# The id that an outage is first given, from that of its wave of incidents. #}
{% macro outage_id(wave_id) -%}
    md5('outage|' || {{ wave_id }})
{%- endmacro %}
