{# Reads one source, and leaves its counts in source.counts. Its name comes first, since on DuckDB a bad view stops the check. #}
{% macro check_source(results, source, clock) %}
    {% do log(source.name ~ ' (' ~ source.kind ~ ')', info=true) %}
    {% set found = lakeflow_monitor.count_events(source, clock) if source.enabled and not source.failure else [] %}
    {% set events = found | selectattr('pipeline_id') | list %}
    {% do source.update({'counts': events}) %}

    {% if not source.enabled %}
        {% do lakeflow_monitor.report_check(results, 'skip', 'disabled', 'It is switched off in the settings.') %}
    {% elif source.failure %}
        {% do lakeflow_monitor.report_check(results, 'fail', 'unreadable: ' ~ source.failure,
            'Correct its entry in lakeflow_sources, or grant what "Sources" in docs/reference.md lists.') %}
    {% else %}
        {% set uncounted = source.files | selectattr('form', 'in', ['json', 'delimited']) | map(attribute='path') | list %}
        {% set summary = events | map(attribute='row_count') | sum ~ ' events of ' ~ events | map(attribute='pipeline_id') | unique | list | length
            ~ ' pipeline(s), ' ~ found | rejectattr('pipeline_id') | map(attribute='row_count') | sum ~ ' bad row(s)'
            ~ (', newest ' ~ lakeflow_monitor.utc_text(events | map(attribute='last_at') | max) if events else '')
            ~ (', counted from ' ~ lakeflow_monitor.utc_text(source.window_start) if source.window_start else '') %}
        {% do lakeflow_monitor.report_check(results, 'pass', ('ok' if events else 'not counted' if uncounted else 'empty') ~ ': ' ~ summary, none) %}
        {% if uncounted %}
            {% do log('      Only a build can read these files, or tell what is wrong with them, so they are not counted: '
                ~ lakeflow_monitor.file_list(uncounted), info=true) %}
        {% endif %}
        {% for remark in lakeflow_monitor.bad_file_remarks(source) %}
            {% do lakeflow_monitor.report_check(results, 'warn', remark, 'Export it again, or move it away.') %}
        {% endfor %}
    {% endif %}
{% endmacro %}


{# A source's rows by pipeline. Bad rows have none. Like a build, it asks for less where all of it is refused. #}
{% macro count_events(source, clock) %}
    {% set found = [] %}
    {% for read in lakeflow_monitor.reads_of(source) %}
        {% set counts = lakeflow_monitor.attempt(lakeflow_monitor.event_counts(read)) %}
        {% set less = lakeflow_monitor.smaller_read(source, clock) if counts.failure and not counts.is_lasting else none %}
        {% if less %}
            {% do source.update(less) %}
            {{ return(lakeflow_monitor.count_events(source, clock)) }}
        {% elif counts.failure %}
            {% do lakeflow_monitor.note_failure(source, read.file, counts.failure) %}
        {% endif %}
        {% do found.extend(counts.rows) %}
    {% endfor %}
    {% if source.files %}
        {% do lakeflow_monitor.finish_files(source) %}
    {% endif %}
    {{ return(found) }}
{% endmacro %}


{% macro event_counts(read) %}
    select
        case when reason is null then pipeline_id end as pipeline_id,
        count(*) as row_count,
        {{ lakeflow_monitor.micros('max(event_at)') }} as last_at,
        count(pipeline_name) as named,
        count(*) filter (where event_type = 'flow_progress') as flow_events,
        count(flow_name) filter (where event_type = 'flow_progress') as named_flow_events,
        count(*) filter (where event_type = 'create_update') as updates,
        count(case when event_type = 'create_update' then {{ lakeflow_monitor.json_text('details', 'create_update.config') }} end)
            as configured_updates,
        count(
            case
                when event_type = 'create_update' then coalesce(
                    {{ lakeflow_monitor.json_text('details', 'create_update.refresh_selection[0]') }},
                    {{ lakeflow_monitor.json_text('details', 'create_update.full_refresh_selection[0]') }}
                )
                when event_type = 'flow_progress' and details like '%"EXCLUDED"%' then event_id
            end
        ) as signs_of_partial_refresh,
        count(*) filter (where event_type = 'update_progress' and details like '%"CANCELED"%') as cancellations,
        count(
            case
                when event_type = 'update_progress' then {{ lakeflow_monitor.json_text('details', 'update_progress.cancellation_cause') }}
                when event_type = 'user_action' and (details like '%"STOP"%' or details like '%"CANCEL"%') then event_id
            end
        ) as causes_of_cancellation
    from ({{ lakeflow_monitor.normalised([read]) }}) as events
    group by 1
{% endmacro %}


{# What the verdicts take for granted of any log. #}
{% macro check_log_contents(results, sources) %}
    {% set counts = [] %}
    {% for source in sources %}
        {% do counts.extend(source.counts) %}
    {% endfor %}
    {% do lakeflow_monitor.report_check(results, 'pass' if counts | map(attribute='signs_of_partial_refresh') | sum else 'skip',
        'A partial refresh logs its selection, or the flows that it leaves out',
        'No event shows one. Refresh one table and check again. If this stays, a partial refresh passes for a whole one.') %}

    {% set claim = 'A canceled update says who or what stopped it' %}
    {% if counts | map(attribute='cancellations') | sum %}
        {% do lakeflow_monitor.report_check(results, 'pass' if counts | map(attribute='causes_of_cancellation') | sum else 'warn', claim,
            'Stop an update by hand and check again. If this stays, set muted_until before you stop a continuous pipeline.') %}
    {% else %}
        {% do lakeflow_monitor.report_check(results, 'skip', claim, 'No update was canceled. Stop one and check again.') %}
    {% endif %}
{% endmacro %}
