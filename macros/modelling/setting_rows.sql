{# Which pipelines and tables a row of the settings is for. Arguments are the aliases of a query's tables, or its columns. #}

{% macro names_pipeline(setting, pipeline) -%}
    case
        when {{ setting }}.workspace_id != coalesce({{ pipeline }}.workspace_id, '') then false
        when {{ setting }}.is_pattern
            then lower(coalesce({{ pipeline }}.pipeline_name, {{ pipeline }}.pipeline_id)) like {{ setting }}.pipeline_pattern escape '!'
        else lower({{ setting }}.pipeline_key) in (lower({{ pipeline }}.pipeline_id), lower({{ pipeline }}.pipeline_name))
    end
{%- endmacro %}


{% macro names_table(setting, table_name) -%}
    case
        when contains({{ setting }}.table_pattern, '.')
            then ('.' || lower({{ table_name }})) like ('%.' || {{ setting }}.table_pattern) escape '!'
        else {{ lakeflow_monitor.bare_name(table_name) }} like {{ setting }}.table_pattern escape '!'
    end
{%- endmacro %}


{# A name in which * stands for any text, as a pattern for `like`. #}
{% macro like_pattern(name) -%}
    replace(replace(replace(replace(lower({{ name }}), '!', '!!'), '%', '!%'), '_', '!_'), '*', '%')
{%- endmacro %}


{# A row's place among those for one pipeline: one that gives its id comes first. #}
{% macro row_rank(setting, pipeline) -%}
    {{ setting }}.precedence - case when lower({{ setting }}.pipeline_key) = lower({{ pipeline }}.pipeline_id) then 1e9 else 0 end
{%- endmacro %}


{# An aggregate over rows with a column row_rank: the value in the first that has one. #}
{% macro first_filled(column) -%}
    min_by({{ column }}, row_rank) filter (where {{ column }} is not null)
{%- endmacro %}
