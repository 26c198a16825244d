{# Gives whether the inventory of pipelines can be read. #}
{% macro check_inventory(results) %}
    {% set parts = lakeflow_monitor.inventory_parts() %}
    {% set failures = {} %}
    {% for part, tables in parts.items() %}
        {% set failure = lakeflow_monitor.inventory_failure(part, tables) %}
        {% do failures.update({part: failure}) if failure %}
        {% do lakeflow_monitor.report_check(results, 'warn' if part in failures else 'pass', 'The inventory of ' ~ part ~ ' can be read',
            'Grant SELECT on ' ~ tables.values() | join(' and ') ~ ', or set lakeflow_' ~ part ~ '_table to false. ' ~ failures.get(part)) %}
    {% endfor %}

    {% for part, columns in {'pipelines': 'name, pipeline_type, tags, settings.continuous', 'jobs': 'paused, trigger_type, trigger.schedule'}.items() %}
        {% if part in parts and part not in failures %}
            {% do lakeflow_monitor.check_columns(results, parts[part][part ~ '_table'], columns, 'warn',
                'Give names, owners, modes and schedules in the settings instead.') %}
        {% endif %}
    {% endfor %}
    {{ return('pipelines' in parts and 'pipelines' not in failures) }}
{% endmacro %}


{% macro check_billing(results) %}
    {% set needed = {
        'billing_usage_table': 'usage_metadata.dlt_pipeline_id, usage_metadata.dlt_update_id, usage_quantity, usage_start_time, sku_name, cloud',
        'list_prices_table': 'pricing.default, currency_code, price_start_time, price_end_time, sku_name, cloud',
        'update_timeline_table': 'pipeline_id, update_id, period_start_time, trigger_details.job_task.job_id',
    } %}
    {% for name, columns in needed.items() if lakeflow_monitor.setting(name) %}
        {% do lakeflow_monitor.check_columns(results, lakeflow_monitor.setting(name), columns, 'fail',
            'Grant SELECT on it, or correct or remove lakeflow_' ~ name ~ '.') %}
    {% endfor %}
{% endmacro %}


{% macro check_columns(results, table, columns, otherwise, advice) %}
    {% set failure = lakeflow_monitor.attempt('select ' ~ columns ~ ' from ' ~ lakeflow_monitor.quoted_table(table) ~ ' where false').failure %}
    {% do lakeflow_monitor.report_check(results, otherwise if failure else 'pass', table ~ ' has ' ~ columns, advice ~ ' ' ~ failure) %}
{% endmacro %}


{# What the rows of the pipeline_events table hold. The inventory makes up for a missing name or mode. #}
{% macro check_system_table(results, source, sources, has_inventory, clock) %}
    {% set use_inventory = 'Let the monitor read ' ~ lakeflow_monitor.setting('pipelines_table') %}
    {% for claim, among, having, has_stand_in, advice in [
        ('names each pipeline', 'row_count', 'named', has_inventory, use_inventory ~ '.'),
        ('gives each update\'s mode', 'updates', 'configured_updates', has_inventory, use_inventory ~ ', or set continuous in the settings.'),
        ('names each flow', 'flow_events', 'named_flow_events', false, 'Read the pipelines\' own logs instead: no table can be judged.'),
    ] %}
        {% set is_logged = source.counts | map(attribute=having) | sum > 0 %}
        {% set verdict = 'skip' if not source.counts | map(attribute=among) | sum else 'pass' if is_logged or has_stand_in else 'fail' %}
        {% do lakeflow_monitor.report_check(results, verdict, ('The inventory ' if has_stand_in and not is_logged else source.name ~ ' ') ~ claim,
            'It has no recent event that would tell. Check again after a run.' if verdict == 'skip' else advice) %}
    {% endfor %}
    {% do lakeflow_monitor.check_event_ids(results, source, sources, clock) if target.type != 'duckdb' %}
{% endmacro %}


{# Compares one pipeline's own log with the table, up to the table's lag. Only an owner may read a log, so a few are tried. #}
{% macro check_event_ids(results, source, sources, clock) %}
    {% set claim = source.name ~ ' has the events of a pipeline\'s own log, under their ids, within lakeflow_feed_lag_minutes' %}
    {% set recent = source.counts | sort(attribute='row_count', reverse=true) | map(attribute='pipeline_id') | list %}
    {% set owned = sources | selectattr('kind', 'eq', 'pipeline_id') | map(attribute='location') | select('in', recent) | list %}
    {% set start = lakeflow_monitor.from_micros(source.window_start or clock - lakeflow_monitor.hours_setting('lookback_hours')) %}
    {% for pipeline_id in (owned + recent)[:5] %}
        {% set query %}
            select count(*) as logged, count(fed.pipeline_event_id) as found
            from event_log({{ lakeflow_monitor.literal(pipeline_id) }}) as own
            left join {{ lakeflow_monitor.quoted_table(source.table_name) }} as fed
                on own.id = fed.pipeline_event_id and fed.event_time >= {{ start }}
            where own.timestamp between {{ start }}
                and {{ lakeflow_monitor.from_micros(clock - (lakeflow_monitor.setting('feed_lag_minutes') * 60000000) | int) }}
        {% endset %}
        {% for row in lakeflow_monitor.attempt(query).rows if row.logged %}
            {% do lakeflow_monitor.report_check(results, 'pass' if row.found >= row.logged else 'warn', claim,
                'It has ' ~ row.found ~ ' of the ' ~ row.logged ~ ' recent events of ' ~ pipeline_id ~ '. '
                ~ ('Raise that var.' if row.found else 'Read each pipeline through one source only, or its events count twice.')) %}
            {{ return('') }}
        {% endfor %}
    {% endfor %}
    {% do lakeflow_monitor.report_check(results, 'skip', claim, 'This identity could read the own log of no pipeline that ran lately.') %}
{% endmacro %}
