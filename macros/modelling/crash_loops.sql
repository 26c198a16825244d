{# What a crash loop is, for an update and for a flow alike. #}

{# The seconds between two failures of one loop; null when they lie too far apart to be one. #}
{% macro relapse_gap(earlier, later) -%}
    {%- set gap = lakeflow_monitor.seconds_between(earlier, later) -%}
    case when {{ gap }} <= {{ lakeflow_monitor.threshold('relapse_hours') }} * 3600 then {{ gap }} end
{%- endmacro %}


{# How long it must stay up to have recovered. After a single failure, the longest gap is null. #}
{% macro recovery_seconds(longest_gap) -%}
    greatest({{ longest_gap }} * {{ lakeflow_monitor.threshold('recovery_factor') }}, {{ lakeflow_monitor.threshold('steady_minutes') }} * 60)
{%- endmacro %}
