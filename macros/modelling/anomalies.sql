{# What the models of a day's figures share. #}

{# The UTC day of a time, counted from 1970. #}
{% macro day_number(timestamp) -%}
    cast(floor({{ lakeflow_monitor.micros(timestamp) }} / 864e8) as int)
{%- endmacro %}


{# The first day that is read: the weeks that are shown, and the weeks that the first of them is compared with. #}
{% macro first_day_read(observed_until) -%}
    ({{ lakeflow_monitor.day_number(observed_until) }} - {{ lakeflow_monitor.setting('anomaly_weeks') | int * 14 }})
{%- endmacro %}


{# Ends a window: the days that a day is compared with. #}
{% macro over_the_past() -%}
    order by day_number range between {{ lakeflow_monitor.setting('anomaly_weeks') | int * 7 }} preceding and 1 preceding
{%- endmacro %}
