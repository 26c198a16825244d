{# Key tags: the ids of the pipelines that have every tag now, as {found, failure}. #}
{% macro find_tagged_pipelines(tags_json) %}
    {% set query %}
        select distinct pipeline_id
        from (
            -- Each change of a pipeline is a row. Only the newest says whether it is tagged, or deleted.
            select
                *,
                row_number() over (partition by workspace_id, pipeline_id order by change_time desc) as age
            from {{ lakeflow_monitor.quoted_table(lakeflow_monitor.setting('pipelines_table')) }}
        ) as changes
        where
            age = 1
            and delete_time is null
            and not {{ lakeflow_monitor.is_in("coalesce(name, '')", lakeflow_monitor.setting('exclude_pipelines')) }}
            {%- for name, value in fromjson(tags_json).items() %}
            and try_element_at(tags, {{ lakeflow_monitor.literal(name) }}) = {{ lakeflow_monitor.literal(value) }}
            {%- endfor %}
    {% endset %}
    {% set search = lakeflow_monitor.attempt(query) %}
    {{ return({'found': search.rows | map(attribute='pipeline_id') | sort, 'failure': search.failure}) }}
{% endmacro %}
