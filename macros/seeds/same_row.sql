{# Whether two rows of the settings, by their aliases, have the same origin and are for the same pipeline and table. #}
{% macro is_same_setting_row(one, other) -%}
    lower({{ one }}.pipeline_key) = lower({{ other }}.pipeline_key) and {{ one }}.is_from_table = {{ other }}.is_from_table
    and {{ one }}.workspace_id is not distinct from {{ other }}.workspace_id
    and {{ one }}.table_pattern is not distinct from {{ other }}.table_pattern
{%- endmacro %}
