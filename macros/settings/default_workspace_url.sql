{# Where a link points when its workspace has no address of its own. None where there is neither a var nor a host. #}
{% macro default_workspace_url() %}
    {% set address = lakeflow_monitor.setting('workspace_url') or (target.host if target.type == 'databricks' else none) %}
    {{ return(('' if '://' in address else 'https://') ~ address.rstrip('/') if address else none) }}
{% endmacro %}
