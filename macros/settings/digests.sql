{# Hashes of the vars, by which the alerts' log tells a change of the settings from a recovery. #}

{% macro thresholds_digest() %}
    {% set moved = {} %}
    {% for name, default in lakeflow_monitor.setting_defaults().items() if name != 'as_of' %}
        {% set value = lakeflow_monitor.setting(name) %}
        {% do moved.update({name: value}) if value is number and value != default %}
    {% endfor %}
    {{ return(local_md5(tojson(moved, sort_keys=true))) }}
{% endmacro %}


{# For an alert that is about no one pipeline. #}
{% macro sources_digest() %}
    {{ return(local_md5(lakeflow_monitor.thresholds_digest() ~ var('lakeflow_sources', none))) }}
{% endmacro %}
