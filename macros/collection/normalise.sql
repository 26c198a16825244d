{#
    Events in the inbox's shape. Each read gives records: every column of log_columns() as text, then logged_at,
    extra_columns, file_name, byte_count, raw_text and problem. Structs are JSON by then, so that the union cannot swap
    their fields.
#}
{% macro normalised(reads) %}
    {% set origin = dict.fromkeys(['pipeline_id', 'pipeline_name', 'update_id', 'flow_name']) %}
    {# A row that came as columns has no text of its own. Making one is costly, so only a bad row gets it. #}
    {% set fields = ['event_id', 'pipeline_id', 'event_at', 'time_text', 'level', 'event_type', 'message', 'origin',
        'sequence', 'error', 'details', 'extra_columns'] %}
    {% set text = 'coalesce(own_text, cast(to_json(' ~ lakeflow_monitor.struct_of(dict(zip(fields, fields))) ~ ') as string))' %}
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
            from (
                {%- for read in reads %}
                select
                    *,
                    {{ lakeflow_monitor.parse_json('origin', origin) }} as named,
                    {{ lakeflow_monitor.literal(read.source.name) }} as source_name,
                    {{ lakeflow_monitor.literal(read.source.location if read.source.kind == 'pipeline_id' else none) }} as own_pipeline_id,
                    {{ lakeflow_monitor.from_micros(read.source.window_start) }} as window_start
                from ({{ read.records }}) as records
                {{ 'union all' if not loop.last }}
                {%- endfor %}
            ) as all_records
        ) as named_records
    ) as judged
{% endmacro %}


{% macro event_limit_bytes() %}
    {{ return(16 * 1024 * 1024) }}
{% endmacro %}


{# Records from a query of (file_name, raw_text), where the text is one event as JSON. #}
{% macro json_records(query) %}
    select
        {%- for name in lakeflow_monitor.log_columns() %}
        fields['{{ name }}'] as {{ name }},
        {%- endfor %}
        {{ lakeflow_monitor.to_timestamp("coalesce(fields['timestamp'], fields['event_time'])") }} as logged_at,
        {{ lakeflow_monitor.other_fields('raw_text', 'fields', lakeflow_monitor.log_columns()) }} as extra_columns,
        file_name,
        {{ lakeflow_monitor.byte_length('raw_text') }} as byte_count,
        raw_text,
        case when fields is null then 'The line is not a JSON object.' end as problem
    from (
        select file_name, raw_text, {{ lakeflow_monitor.json_fields('raw_text', lakeflow_monitor.log_columns()) }} as fields
        from ({{ query }}) as texts
    ) as parsed
{% endmacro %}

