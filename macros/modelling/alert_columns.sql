{# The select list of one alert rule. The subject tells this alert from others of the same rule and pipeline. #}
{% macro alert_columns(rule, severity, since, reason, observed, threshold, unit, pipeline_id='pipeline_id',
    table_name='null', subject="''", update_id='null', is_silence=false) -%}
    {{ rule }} as rule,
    {{ severity }} as severity,
    cast({{ pipeline_id }} as string) as pipeline_id,
    cast({{ table_name }} as string) as table_name,
    {{ subject }} as subject,
    cast({{ update_id }} as string) as update_id,
    {{ since }} as since,
    {{ reason }} as reason,
    cast({{ observed }} as double) as observed_value,
    cast({{ threshold }} as double) as threshold,
    '{{ unit }}' as unit,
    {{ is_silence | lower }} as is_silence
{%- endmacro %}


{% macro page_unless(is_development) -%}
    case when {{ is_development }} then 'ticket' else 'page' end
{%- endmacro %}
