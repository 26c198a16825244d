{% macro check_sources() %}
    {% set clock = lakeflow_monitor.now_micros() %}
    {% set unreadable = [] %}
    {% for source in lakeflow_monitor.plan_sources({}, clock) %}
        {% do log(source.name ~ ' (' ~ source.kind ~ ')', info=true) %}
        {% set found = lakeflow_monitor.count_events(source) if source.enabled and not source.failure else [] %}
        {% if not source.enabled %}
            {% do log('  disabled', info=true) %}
        {% elif source.failure %}
            {% do unreadable.append(source.name) %}
            {% do log('  unreadable: ' ~ source.failure, info=true) %}
        {% else %}
            {% set events = found | selectattr('pipeline_id') | list %}
            {% set newest = events | map(attribute='last_at') | max | default(none) %}
            {% do log('  ' ~ ('ok' if events else 'empty') ~ ': ' ~ events | sum('row_count') ~ ' events of '
                ~ events | map(attribute='pipeline_id') | unique | list | length ~ ' pipeline(s), '
                ~ found | rejectattr('pipeline_id') | sum('row_count') ~ ' bad row(s)'
                ~ (modules.datetime.datetime.fromtimestamp(newest | int // 1000000, modules.pytz.utc)
                    .strftime(', newest %Y-%m-%d %H:%M:%S UTC') if newest else ''), info=true) %}
            {% for remark in lakeflow_monitor.bad_file_remarks(source) %}
                {% do log('  ' ~ remark, info=true) %}
            {% endfor %}
        {% endif %}
    {% endfor %}
    {% if unreadable %}
        {% do lakeflow_monitor.raise_error('These sources cannot be read: ' ~ unreadable | join(', ')) %}
    {% endif %}
{% endmacro %}


{# A source's rows by pipeline. Bad rows have none. #}
{% macro count_events(source) %}
    {% set counts %}
        select
            case when reason is null then pipeline_id end as pipeline_id,
            count(*) as row_count,
            {{ lakeflow_monitor.micros('max(event_at)') }} as last_at
    {% endset %}
    {{ return(adapter.dispatch('count_events', 'lakeflow_monitor')(source, counts)) }}
{% endmacro %}

{% macro spark__count_events(source, counts) %}
    {% set found = [] %}
    {% for read in lakeflow_monitor.reads_of(source) %}
        {% set counted = lakeflow_monitor.attempt(counts ~ ' from (' ~ lakeflow_monitor.normalised([read]) ~ ') as events group by 1') %}
        {% do found.extend(counted.rows) %}
        {% if counted.failure %}
            {% do lakeflow_monitor.note_failure(source, read.file, counted.failure) %}
        {% endif %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}

{# DuckDB's inbox is temporary, so the real reader can run without touching the database. #}
{% macro duckdb__count_events(source, counts) %}
    {% set inbox = lakeflow_monitor.open_inbox(none) %}
    {% do lakeflow_monitor.read_sources([source], inbox, none) %}
    {{ return(lakeflow_monitor.fetch(counts ~ ' from ' ~ inbox ~ ' group by 1')) }}
{% endmacro %}
