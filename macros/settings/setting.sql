{# Every var but lakeflow_sources, without its prefix, and its default. docs/reference.md explains each. #}
{% macro setting_defaults() %}
    {{ return({
        'exclude_pipelines': [],
        'lookback_hours': 3,
        'sweep_hours': 24,
        'sources_per_statement': 50,
        'readers': 10,
        'slice_days': 7,
        'slices': 8,
        'history_seconds': 120,
        'workspace_ids': [],
        'analysts': [],
        'on_call': [],
        'extra_alerts': [],
        'as_of': none,
        'settings_table': none,
        'pipelines_table': 'system.lakeflow.pipelines',
        'jobs_table': 'system.lakeflow.jobs',
        'workspaces_table': 'system.access.workspaces_latest',
        'lineage_table': none,
        'lineage_days': 35,
        'system_table_days': 90,
        'service_level_days': 62,
        'billing_usage_table': none,
        'list_prices_table': none,
        'update_timeline_table': none,
        'workspace_url': none,
        'workspace_urls': {},
        'top_tier': '1',
        'ticket_tiers': [],
        'non_production': ['dev', 'development', 'test', 'qa', 'stg', 'staging', 'uat', 'sandbox'],
        'owner_tags': ['owner', 'team'],
        'feed_lag_minutes': 10,
        'feed_gap_minutes': 90,
        'feed_late_minutes': 30,
        'stale_minutes': 60,
        'missed_heartbeats': 3,
        'steady_minutes': 10,
        'startup_minutes': 30,
        'restart_minutes': 5,
        'retry_minutes': 30,
        'relapse_hours': 6,
        'recovery_factor': 2,
        'continuous_after_hours': 12,
        'stuck_factor': 3,
        'stuck_floor_minutes': 60,
        'stuck_default_minutes': 360,
        'longest_run_days': 62,
        'moving_minutes': 30,
        'canceled_updates': 3,
        'dormant_days': 30,
        'overdue_factor': 1.5,
        'grace_factor': 1.5,
        'grace_margin_minutes': 15,
        'grace_default_minutes': 60,
        'inferred_runs': 5,
        'inferred_span_hours': 8,
        'regular_share': 0.5,
        'regular_tolerance': 0.1,
        'inferred_overdue_factor': 3,
        'inferred_wait_days': 14,
        'longest_gap_factor': 1.25,
        'same_time_hours': 2,
        'history_days': 30,
        'spike_errors': 5,
        'spike_deviations': 3,
        'outage_minutes': 30,
        'outage_pipelines': 5,
        'storm_minutes': 60,
        'same_error_hours': 12,
        'flapping_incidents': 3,
        'flapping_hours': 3,
        'table_pages': 10,
        'full_recomputes': 3,
        'recompute_days': 7,
        'dropped_hours': 24,
        'max_dropped_share': none,
        'max_lag_seconds': none,
        'anomaly_sensitivity': 1,
        'anomaly_weeks': 8,
        'anomaly_learning_weeks': 3,
        'anomaly_deviations': 3,
        'volume_factor': 3.5,
        'volume_margin_rows': 100,
        'duration_factor': 2,
        'duration_margin_minutes': 5,
        'expectation_factor': 3,
        'expectation_margin_share': 0.05,
        'expectation_failures': 20,
    }) }}
{% endmacro %}


{% macro setting(name) %}
    {% set value = var('lakeflow_' ~ name, lakeflow_monitor.setting_defaults()[name]) %}
    {% if value is none or value == '' or (name.endswith('_table') and value | string | lower == 'false') %}
        {{ return(lakeflow_monitor.setting_defaults()[name]) }}
    {% elif name in ('exclude_pipelines', 'workspace_ids', 'analysts', 'on_call', 'extra_alerts', 'ticket_tiers', 'non_production', 'owner_tags') %}
        {{ return(lakeflow_monitor.text_list_setting(name, value)) }}
    {% elif name == 'workspace_urls' %}
        {{ return(lakeflow_monitor.addresses_setting(name, value)) }}
    {% elif name == 'as_of' %}
        {{ return(lakeflow_monitor.parse_time('lakeflow_as_of', value)) }}
    {% elif name.endswith('_table') or name in ('workspace_url', 'top_tier') %}
        {{ return(value | string) }}
    {% endif %}
    {{ return(lakeflow_monitor.number_setting(name, value)) }}
{% endmacro %}


{# A condition that the column's text is in the var of this name, which is a list. Case does not matter. #}
{% macro is_listed(column, name) -%}
    {{ lakeflow_monitor.is_in('lower(' ~ column ~ ')', lakeflow_monitor.setting(name) | map('trim') | map('lower') | list) }}
{%- endmacro %}


{% macro number_setting(name, value) %}
    {% set text = value | string | trim %}
    {% set number = lakeflow_monitor.parse_number('lakeflow_' ~ name, value) %}
    {% if name in ('outage_pipelines', 'flapping_incidents') and number < 2 %}
        {% do lakeflow_monitor.raise_error('lakeflow_' ~ name ~ ' is ' ~ text ~ '. Give 2 or more.') %}
    {% elif name.endswith('_share') and text | float > 1 %}
        {% do lakeflow_monitor.raise_error('lakeflow_' ~ name ~ ' is ' ~ text ~ '. Give a share from 0 to 1, such as 0.05.') %}
    {% elif name == 'anomaly_sensitivity' and number != 0 and not 0.1 <= number <= 10 %}
        {% do lakeflow_monitor.raise_error('lakeflow_' ~ name ~ ' is ' ~ text ~ '. Give a number from 0.1 to 10, or 0 for none.') %}
    {% elif name in ('anomaly_weeks', 'anomaly_learning_weeks') and (number is not integer or not 1 <= number <= 52) %}
        {% do lakeflow_monitor.raise_error('lakeflow_' ~ name ~ ' is ' ~ text ~ '. Give a whole number from 1 to 52.') %}
    {% elif name == 'anomaly_learning_weeks' and number > lakeflow_monitor.setting('anomaly_weeks') %}
        {% do lakeflow_monitor.raise_error('lakeflow_' ~ name ~ ' is ' ~ text ~ '. Give at most lakeflow_anomaly_weeks.') %}
    {% elif number < 1 and name in ('sources_per_statement', 'readers', 'slices', 'system_table_days', 'full_recomputes', 'missed_heartbeats',
        'canceled_updates', 'volume_factor', 'duration_factor', 'expectation_factor') %}
        {% do lakeflow_monitor.raise_error('lakeflow_' ~ name ~ ' is ' ~ text ~ '. Give 1 or more.') %}
    {% endif %}
    {{ return(number) }}
{% endmacro %}


{% macro parse_number(name, value) %}
    {% set text = value | string | trim %}
    {% if not modules.re.fullmatch('[0-9]{1,9}([.][0-9]+)?', text) %}
        {% do lakeflow_monitor.raise_error(name ~ ' is ' ~ text ~ '. Give a number, zero or more, without a unit.') %}
    {% endif %}
    {{ return(text | float if '.' in text else text | int) }}
{% endmacro %}


{% macro text_list_setting(name, value) %}
    {% if value is string or value is mapping or value is not iterable %}
        {% do lakeflow_monitor.raise_error('lakeflow_' ~ name ~ ' must be a list. Write it as [' ~ value ~ '].') %}
    {% endif %}
    {% set texts = [] %}
    {% for item in value %}
        {% do texts.append(lakeflow_monitor.render_env_vars(item | string)) %}
    {% endfor %}
    {{ return(texts) }}
{% endmacro %}


{% macro addresses_setting(name, value) %}
    {% if value is not mapping or value.values() | reject('string') | list %}
        {% do lakeflow_monitor.raise_error('lakeflow_' ~ name ~ ' is ' ~ value ~ '. Give each workspace id its address, such as '
            ~ '{"1234567890": "https://example.cloud.databricks.com"}.') %}
    {% endif %}
    {% set addresses = {} %}
    {% for workspace_id, address in value.items() %}
        {% do addresses.update({workspace_id | string: lakeflow_monitor.render_env_vars(address) | trim}) %}
    {% endfor %}
    {{ return(addresses) }}
{% endmacro %}


{# Microseconds since the epoch. A time without a zone is UTC. #}
{% macro parse_time(name, value) %}
    {% set text = value | string | trim %}
    {% set day = '2[0-9]{3}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])' %}
    {% set time = '[T ]([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]+)?)?(Z|[+-][0-9]{2}:?[0-9]{2})?' %}
    {% if not modules.re.fullmatch(day ~ '(' ~ time ~ ')?', text) %}
        {% do lakeflow_monitor.raise_error(name ~ ' is ' ~ text ~ '. Write a time such as 2026-03-01T12:00:00Z.') %}
    {% endif %}
    {% set moment = modules.datetime.datetime.fromisoformat(text) %}
    {{ return(lakeflow_monitor.to_micros(moment if moment.tzinfo else moment.replace(tzinfo=modules.pytz.utc))) }}
{% endmacro %}


{% macro to_micros(moment) %}
    {{ return((moment.timestamp() * 1000000) | round | int) }}
{% endmacro %}


{# dbt leaves Jinja inside a list unrendered. Only env_var and target are expanded, so that other braces stay text. #}
{% macro render_env_vars(text) %}
    {% set pieces = [] %}
    {% for piece in modules.re.split('([{][{] *(?:env_var[(]|target[.]).*?[}][}])', text) %}
        {% do pieces.append(render(piece) if loop.index is even else piece) %}
    {% endfor %}
    {{ return(pieces | join) }}
{% endmacro %}


{% macro raise_error(message) %}
    {% do exceptions.raise_compiler_error('lakeflow_monitor: ' ~ message) %}
{% endmacro %}


{% macro is_demo() %}
    {{ return(target.profile_name == 'lakeflow_monitor' and target.name == 'demo') }}
{% endmacro %}


{# False where another project has installed this one as a package. #}
{% macro is_root_project() %}
    {{ return(project_name == 'lakeflow_monitor') }}
{% endmacro %}


{% macro is_dbt_2() %}
    {{ return(not dbt_version.startswith('1.')) }}
{% endmacro %}
