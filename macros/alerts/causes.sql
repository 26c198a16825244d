{# A condition that a fault of int_lakeflow__faults can explain one downstream of it. Arguments are aliases. #}
{% macro can_explain(cause, effect) -%}
    {{ effect }}.may_follow_upstream and {{ cause }}.is_told and {{ cause }}.stops_pipeline
    -- Only a lower number can explain a fault, so that two pipelines in a cycle cannot explain each other.
    and {{ cause }}.fault_number < {{ effect }}.fault_number
    -- An upstream that still succeeded after this fault began is not its cause.
    and least({{ cause }}.since, {{ cause }}.last_success_at) <= {{ effect }}.since
    -- Nor is one without which this pipeline has gone on running.
    and (
        {{ effect }}.rule not in ('overdue', 'overdue_inferred')
        or coalesce({{ lakeflow_monitor.seconds_between(cause ~ '.since', effect ~ '.last_success_at') }} <= 3600, true)
    )
{%- endmacro %}
