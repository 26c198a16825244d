{#
    DuckDB. A CSV row without a line end may be whole, or cut inside its last cell, and nothing tells which. It is
    stored, and gives way if the same source later brings the event with more in a cell.

    Gives a query of those archived rows' rowids, or none when there is no such row.
#}
{% macro find_cut_rows(archive, inbox) %}
    {% set files = lakeflow_monitor.reader_findings().values() | selectattr('form', 'eq', 'delimited') | map(attribute='file_name') | list %}
    {% set cells = ['update_id', 'level', 'maturity_level', 'event_type', 'message', 'origin', 'sequence', 'error', 'details', 'extra_columns'] %}
    {% set query %}
        select archived.rowid as row_id
        from {{ inbox }} as arrived
        inner join {{ archive }} as archived using (source_name, pipeline_id, event_id)
        where
            {{ lakeflow_monitor.is_in('arrived.file_name', files) }}
            {%- for name in cells %}
            -- An empty cell may have been spelled out as "null".
            and starts_with(
                coalesce(arrived.{{ name }}, 'null'),
                coalesce({{ "rtrim(archived.extra_columns, '\"}')" if name == 'extra_columns' else 'archived.' ~ name }}, '')
            )
            {%- endfor %}
            and (
                arrived.event_at != archived.event_at
                {%- for name in cells %}
                or arrived.{{ name }} is distinct from archived.{{ name }}
                {%- endfor %}
            )
        -- One load can cut one row of a file. Where more times differ, the export is in another time zone.
        qualify arrived.event_at = archived.event_at or count(*) over (partition by arrived.file_name, archived.loaded_at) = 1
    {% endset %}
    {{ return(query if files and lakeflow_monitor.fetch(query ~ ' limit 1') else none) }}
{% endmacro %}
