{#
    Events in the inbox's shape, from records: every column of log_columns() as text, then named (a struct of
    origin_columns()), logged_at, extra_columns, file_name, byte_count, raw_text and problem. A log's own structs are
    JSON before the union, so that it cannot swap their fields.
#}
{% macro normalised(reads) %}
    {# A row that came as columns has no text of its own. Making one is costly, so only a bad row gets it. #}
    {% set fields = ['event_id', 'pipeline_id', 'event_at', 'time_text', 'level', 'event_type', 'message', 'origin',
        'sequence', 'error', 'details', 'extra_columns'] %}
    {% set text = 'coalesce(own_text, cast(to_json(' ~ lakeflow_monitor.struct_of(fields) ~ ') as string))' %}
    select
        *,
        case when reason is not null then left({{ text }}, 10000) end as raw_text,
        case when reason is not null then md5(source_name || reason || {{ text }}) end as reject_id
    from (
        select
            *,
            case
                when byte_count > {{ lakeflow_monitor.event_limit_bytes() }} then 'The event is larger than 16 MiB.'
                when problem is not null then problem
                when event_id is null then 'The event has no id.'
                when pipeline_id is null then 'The event has no origin.pipeline_id.'
                when event_at is null then 'The timestamp is missing, or is not written like 2026-03-01T12:00:00Z.'
            end as reason
        from (
            select
                nullif(trim(coalesce(id, pipeline_event_id)), '') as event_id,
                nullif(trim(coalesce(named.pipeline_id, pipeline_id, own_pipeline_id)), '') as pipeline_id,
                named.pipeline_name,
                nullif(coalesce(named.update_id, update_id), '') as update_id,
                nullif(named.flow_name, '') as flow_name,
                logged_at as event_at,
                level,
                maturity_level,
                event_type,
                nullif(message, '') as message,
                origin,
                sequence,
                error,
                details,
                extra_columns,
                source_name,
                file_name,
                window_start,
                byte_count,
                problem,
                coalesce(timestamp, event_time) as time_text,
                raw_text as own_text
            from ({{ adapter.dispatch('records_of', 'lakeflow_monitor')(reads) }}) as records
        ) as events
    ) as events_with_reasons
{% endmacro %}


{# DuckDB's reads give records. #}
{% macro duckdb__records_of(reads) %}
    {{ return(lakeflow_monitor.union_of(reads)) }}
{% endmacro %}

{#
    Spark's give texts, which are parsed after the union. Without the hint, Spark would plan the parsing again for each
    source, and write a small file for each.
#}
{% macro spark__records_of(reads) %}
    {% set texts = 'select /*+ rebalance */ * from (' ~ lakeflow_monitor.union_of(reads) ~ ') as sources' %}
    {{ return(lakeflow_monitor.json_records(texts, carried=['source_name', 'own_pipeline_id', 'window_start'])) }}
{% endmacro %}


{% macro union_of(reads) %}
    {%- for read in reads %}
    select
        *,
        {{ lakeflow_monitor.literal(read.source.name) }} as source_name,
        {{ lakeflow_monitor.literal(read.source.location if read.source.kind == 'pipeline_id' else none) }} as own_pipeline_id,
        {{ lakeflow_monitor.from_micros(read.source.window_start) }} as window_start
    from ({{ read.query }}) as log
    {{ 'union all' if not loop.last }}
    {%- endfor %}
{% endmacro %}


{% macro event_limit_bytes() %}
    {{ return(16 * 1024 * 1024) }}
{% endmacro %}


{# Records from texts: a query of (file_name, raw_text), where the text is one event as JSON. #}
{% macro json_records(query, carried=[]) %}
    select
        {%- for name in carried %}
        {{ name }},
        {%- endfor %}
        {%- for name in lakeflow_monitor.log_columns() %}
        fields['{{ name }}'] as {{ name }},
        {%- endfor %}
        {{ lakeflow_monitor.parse_json("fields['origin']", dict.fromkeys(lakeflow_monitor.origin_columns())) }} as named,
        {{ lakeflow_monitor.to_timestamp("coalesce(fields['timestamp'], fields['event_time'])") }} as logged_at,
        {{ lakeflow_monitor.other_fields('raw_text', 'fields', lakeflow_monitor.log_columns()) }} as extra_columns,
        file_name,
        {{ lakeflow_monitor.byte_length('raw_text') }} as byte_count,
        raw_text,
        case when fields is null then 'The line is not a JSON object.' end as problem
    from (
        select *, {{ lakeflow_monitor.json_fields('raw_text', lakeflow_monitor.log_columns()) }} as fields
        from ({{ query }}) as texts
    ) as texts_with_fields
{% endmacro %}
