{# Keys table and delta_path: anything that can follow `from`. #}
{% macro table_reads(source) %}
    {% set relation = 'delta.' ~ lakeflow_monitor.quoted([source.location]) if source.kind == 'delta_path'
        else lakeflow_monitor.quoted_table(source.location) %}
    {{ return(adapter.dispatch('relation_reads', 'lakeflow_monitor')(source, relation, none)) }}
{% endmacro %}


{% macro spark__relation_reads(source, relation, file) %}
    {% set condition = 'true' if file else lakeflow_monitor.window_condition(source, 'timestamp') %}
    {{ return([lakeflow_monitor.new_read(source, lakeflow_monitor.spark_texts(relation, condition, file), file)]) }}
{% endmacro %}


{# A whole row goes through JSON, so that any set of columns can be read without asking for it first. #}
{% macro spark_texts(relation, condition, file=none) %}
    select
        {{ lakeflow_monitor.literal(file) }} as file_name,
        to_json(struct(*), map(
            'timeZone', 'UTC',
            'timestampFormat', 'yyyy-MM-dd HH:mm:ss.SSSSSS',
            'timestampNTZFormat', 'yyyy-MM-dd HH:mm:ss.SSSSSS'
        )) as raw_text
    from {{ relation }}
    where {{ condition }}
{% endmacro %}


{# Only a true timestamp can be compared safely in any time zone. A time of another type is read whole. #}
{% macro window_condition(source, column) -%}
    typeof(`{{ column }}`) != 'timestamp' or `{{ column }}` is null
    or {{ lakeflow_monitor.is_in_window(source, 'try_cast(`' ~ column ~ '` as timestamp)') }}
{%- endmacro %}


{# A condition that a time is one that this read wants. #}
{% macro is_in_window(source, time) -%}
    {%- if source.window_end is not none -%}
        ({{ time }} >= {{ lakeflow_monitor.from_micros(source.window_start) }} and {{ time }} < {{ lakeflow_monitor.from_micros(source.window_end) }})
    {%- elif source.window_start is none or source.is_sweep -%}
        true
    {%- else -%}
        {{ time }} >= {{ lakeflow_monitor.from_micros(source.window_start) }}
    {%- endif -%}
{%- endmacro %}


{# DuckDB tells a relation's columns at once, so it reads them directly. #}
{% macro duckdb__relation_reads(source, relation, file) %}
    {% set described = lakeflow_monitor.attempt('select column_name, column_type from (describe select * from ' ~ relation ~ ')') %}
    {% set columns = {} %}
    {% for row in described.rows %}
        {% do columns.update({row.column_name | lower: {'sql': lakeflow_monitor.quoted([row.column_name]), 'type': row.column_type}}) %}
    {% endfor %}
    {% set failure = described.failure or lakeflow_monitor.missing_columns(columns) %}
    {% if failure %}
        {% do lakeflow_monitor.note_failure(source, file, failure) %}
        {{ return([]) }}
    {% endif %}
    {% set condition = 'true' if file else lakeflow_monitor.is_in_window(source, 'logged_at') %}
    {{ return([lakeflow_monitor.new_read(source, lakeflow_monitor.column_records(relation, columns, file, condition), file)]) }}
{% endmacro %}


{% macro missing_columns(names) %}
    {% for needed in [['id', 'pipeline_event_id'], ['timestamp', 'event_time'], ['origin', 'pipeline_id']] %}
        {% if not needed | select('in', names) | list %}
            {{ return('It has no ' ~ needed[0] ~ ' column. Publish or export the event log with all its columns.') }}
        {% endif %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}


{# DuckDB: records from a relation, given its columns as {name: {sql, type}}. #}
{% macro column_records(relation, columns, file, condition='true') %}
    {% set texts = {} %}
    {% for name, column in columns.items() %}
        {% set is_nested = column.type.startswith(('STRUCT', 'MAP', 'VARIANT')) or column.type.endswith(']') %}
        {% do texts.update({name: 'cast(' ~ ('cast(log.' ~ column.sql ~ ' as json)' if is_nested else 'log.' ~ column.sql) ~ ' as varchar)'}) %}
    {% endfor %}
    {% set time_name = 'timestamp' if 'timestamp' in columns else 'event_time' %}
    {% set is_typed = columns[time_name].type.startswith('TIMESTAMP') %}
    {% set time = lakeflow_monitor.plausible_time('log.' ~ columns[time_name].sql) if is_typed else lakeflow_monitor.to_timestamp(texts[time_name]) %}
    {% if is_typed %}
        {# Only a time that was refused is needed as text. #}
        {% do texts.update({time_name: 'case when ' ~ time ~ ' is null then ' ~ texts[time_name] ~ ' end'}) %}
    {% endif %}
    {% set extra = columns | reject('in', lakeflow_monitor.log_columns()) | list %}
    select
        {%- for name in lakeflow_monitor.log_columns() %}
        {{ texts.get(name, 'cast(null as varchar)') }} as "{{ name }}",
        {%- endfor %}
        {{ lakeflow_monitor.named_origin(columns.get('origin'), texts.get('origin', 'cast(null as varchar)')) }} as named,
        {{ time }} as logged_at,
        {%- if extra %}
        nullif(cast(json_strip_nulls(json_object(
            {%- for name in extra %}{{ lakeflow_monitor.literal(name) }}, {{ texts[name] }}{{ ', ' if not loop.last }}{% endfor -%}
        )) as varchar), '{}')
        {%- else %} cast(null as varchar){% endif %} as extra_columns,
        {{ lakeflow_monitor.literal(file) }} as file_name,
        0 {% for name in ['message', 'error', 'details'] + extra if name in texts -%}
            + coalesce(strlen({{ texts[name] }}), 0)
        {% endfor -%} as byte_count,
        cast(null as varchar) as raw_text,
        cast(null as varchar) as problem
    from {{ relation }} as log
    where logged_at is null or {{ condition }}
{% endmacro %}


{# DuckDB: a typed time in the years that to_timestamp accepts, 1970 to 2999. Otherwise null. #}
{% macro plausible_time(column) -%}
    {%- set micros = 'try(' ~ lakeflow_monitor.micros(column) ~ ')' -%}
    case when {{ micros }} >= 0 and {{ micros }} < epoch_us(timestamp '3000-01-01') then {{ lakeflow_monitor.from_micros(micros) }} end
{%- endmacro %}


{# DuckDB: a struct that has every field as text gives them without a round trip through JSON. #}
{% macro named_origin(column, text) %}
    {% set names = lakeflow_monitor.origin_columns() %}
    {% set text_fields = modules.re.findall('(\\w+) VARCHAR[,)]', column.type) if column and column.type.startswith('STRUCT') else [] %}
    {% if names | reject('in', text_fields) | list %}
        {{ return(lakeflow_monitor.parse_json(text, dict.fromkeys(names))) }}
    {% endif %}
    {{ return('cast(log.' ~ column.sql ~ ' as struct(' ~ names | join(' varchar, ') ~ ' varchar))') }}
{% endmacro %}
