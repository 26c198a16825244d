{#
    The parts of the inventory that are in use, each with its vars and their tables. A system_table source turns on
    every part but the lineage, which is large, and naming a part's table turns on that one. False turns it off.
#}
{% macro inventory_parts() %}
    {% set sources = lakeflow_monitor.configured_sources() if lakeflow_monitor.has_sources() else [] %}
    {% set has_system_table = sources | selectattr('enabled') | selectattr('kind', 'eq', 'system_table') | list %}
    {% set parts = {} %}
    {% for part in ('pipelines', 'jobs', 'workspaces') %}
        {% set given = var('lakeflow_' ~ part ~ '_table', none) %}
        {% if given | string | lower != 'false' and (given or has_system_table) %}
            {% do parts.update({part: {part ~ '_table': lakeflow_monitor.setting(part ~ '_table')} }) %}
        {% endif %}
    {% endfor %}
    {% if 'jobs' in parts %}
        {% do parts.jobs.update({
            'update_timeline_table': lakeflow_monitor.setting('update_timeline_table') or 'system.lakeflow.pipeline_update_timeline'
        }) %}
    {% endif %}
    {% if lakeflow_monitor.setting('lineage_table') %}
        {% do parts.update({'lineage': {'lineage_table': lakeflow_monitor.setting('lineage_table')} }) %}
    {% endif %}
    {{ return(parts) }}
{% endmacro %}


{# The start of what is read of billing and the update timeline. Databricks refuses a read of too much. #}
{% macro system_tables_start() -%}
    {{ lakeflow_monitor.from_micros('greatest(' ~ lakeflow_monitor.micros(lakeflow_monitor.wall_clock())
        ~ ' - ' ~ lakeflow_monitor.threshold('system_table_days') ~ ' * 864e8, 0)') }}
{%- endmacro %}
