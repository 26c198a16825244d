{% macro check_sources() %}
    {% set clock = lakeflow_monitor.setting('as_of') or lakeflow_monitor.now_micros() %}
    {% set unreadable = [] %}
    {% for source in lakeflow_monitor.plan_sources({}, clock, preview='check') %}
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
            {% set uncounted = source.files | selectattr('form', 'in', ['json', 'delimited']) | map(attribute='path') | list %}
            {% do log('  ' ~ ('ok' if events else 'not counted' if uncounted else 'empty') ~ ': ' ~ events | sum('row_count') ~ ' events of '
                ~ events | map(attribute='pipeline_id') | unique | list | length ~ ' pipeline(s), '
                ~ found | rejectattr('pipeline_id') | sum('row_count') ~ ' bad row(s)'
                ~ (modules.datetime.datetime.fromtimestamp((newest | int) // 1000000, modules.pytz.utc)
                    .strftime(', newest %Y-%m-%d %H:%M:%S UTC') if newest is not none else ''), info=true) %}
            {% if uncounted %}
                {% do log('  Only a build can read these files, or tell what is wrong with them, so they are not counted: '
                    ~ lakeflow_monitor.file_list(uncounted), info=true) %}
            {% endif %}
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
    {% set found = [] %}
    {% for read in lakeflow_monitor.reads_of(source) %}
        {% set query %}
            select
                case when reason is null then pipeline_id end as pipeline_id,
                count(*) as row_count,
                {{ lakeflow_monitor.micros('max(event_at)') }} as last_at
            from ({{ lakeflow_monitor.normalised([read]) }}) as events
            group by 1
        {% endset %}
        {% set counts = lakeflow_monitor.attempt(query) %}
        {% do found.extend(counts.rows) %}
        {% if counts.failure %}
            {% do lakeflow_monitor.note_failure(source, read.file, counts.failure) %}
        {% endif %}
    {% endfor %}
    {% if source.files %}
        {% do lakeflow_monitor.finish_files(source) %}
    {% endif %}
    {{ return(found) }}
{% endmacro %}
