{#
    Of the due times that led to one start by a job, the one from which its delay counts: the first after `since` or, where none
    is, as at a pipeline's very first start, the last. It aggregates them, or with `window` is a window function.
#}
{% macro delay_counts_from(due_second, since, window=none) -%}
    {%- set over = ' over ' ~ window if window else '' -%}
    coalesce(min(case when {{ due_second }} > {{ since }} then {{ due_second }} end){{ over }}, max({{ due_second }}){{ over }})
{%- endmacro %}
