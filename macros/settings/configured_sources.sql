{# Each source key, and the adapters that serve it. #}
{% macro source_kinds() %}
    {% set everywhere = ['duckdb', 'spark', 'databricks'] %}
    {{ return({
        'pipeline_id': ['spark', 'databricks'],
        'dataset': ['databricks'],
        'table': everywhere,
        'tables': everywhere,
        'tags': ['spark', 'databricks'],
        'system_table': everywhere,
        'delta_path': ['spark', 'databricks'],
        'files': everywhere,
    }) }}
{% endmacro %}


{% macro has_sources() %}
    {{ return(lakeflow_monitor.is_demo() or var('lakeflow_sources', none) not in (none, [], '', '[]')) }}
{% endmacro %}


{# lakeflow_sources, checked, as a list of {name, kind, location, enabled, in_slices}. #}
{% macro configured_sources() %}
    {% set entries = var('lakeflow_sources', none) %}
    {% if lakeflow_monitor.is_demo() %}
        {% set entries = [{'files': 'samples/*.jsonl.gz', 'name': 'sample'}] %}
    {% elif entries is string %}
        {# A job parameter or an environment variable can only hand over text. #}
        {% set entries = fromyaml(entries, entries) %}
    {% endif %}
    {% if not entries %}
        {% do lakeflow_monitor.raise_error('lakeflow_sources names no source. Set it in dbt_project.yml or with --vars, such as '
            ~ '{lakeflow_sources: [{table: prod.monitoring.event_log}]}.') %}
    {% elif entries is string or entries is mapping or entries is not iterable %}
        {% do lakeflow_monitor.raise_error('lakeflow_sources must be a list of entries, such as [{files: "logs/*.jsonl"}], but is '
            ~ entries ~ '.') %}
    {% endif %}

    {% set sources = {} %}
    {% for entry in entries %}
        {% set label = 'lakeflow_sources entry ' ~ loop.index ~ ' (' ~ entry ~ ') ' %}
        {% set source = lakeflow_monitor.configured_source(entry, label) %}
        {% if source.name in sources %}
            {% do lakeflow_monitor.raise_error(label ~ 'repeats the name "' ~ source.name ~ '". Remove it, or give it a name of its own.') %}
        {% endif %}
        {% do sources.update({source.name: source}) %}
    {% endfor %}
    {{ return(sources.values() | list) }}
{% endmacro %}


{% macro configured_source(entry, label) %}
    {% set kinds = lakeflow_monitor.source_kinds() %}
    {% set advice = ' Use exactly one of ' ~ kinds | join(', ') ~ ', and optionally name, enabled and in_slices.' %}
    {% if entry is not mapping %}
        {% do lakeflow_monitor.raise_error(label ~ 'has no key.' ~ advice) %}
    {% endif %}
    {% for key in entry if key not in kinds and key not in ('name', 'enabled', 'in_slices') %}
        {% do lakeflow_monitor.raise_error(label ~ 'has the unknown key "' ~ key ~ '".' ~ advice) %}
    {% endfor %}
    {% set named = entry | select('in', kinds) | list %}
    {% if named | length != 1 %}
        {% do lakeflow_monitor.raise_error(label ~ 'has ' ~ (named | join(' and ') or 'no source key') ~ '.' ~ advice) %}
    {% endif %}

    {% set kind = named[0] %}
    {% set enabled = lakeflow_monitor.entry_switch(entry, 'enabled', true, label) %}
    {% set in_slices = lakeflow_monitor.entry_switch(entry, 'in_slices', kind == 'system_table' and target.type != 'duckdb', label) %}
    {% if in_slices and kind == 'files' %}
        {% do lakeflow_monitor.raise_error(label ~ 'sets in_slices, but a file is always read whole. Remove it.') %}
    {% endif %}
    {% set location = lakeflow_monitor.source_location(kind, entry[kind], label) %}
    {% if enabled and target.type not in kinds[kind] %}
        {% do lakeflow_monitor.raise_error(label ~ 'uses ' ~ kind ~ ', which ' ~ target.type ~ ' cannot read. Export the log and use files, '
            ~ 'or publish it as a table and use table.') %}
    {% endif %}
    {% set name = lakeflow_monitor.render_env_vars(entry.name | string) if entry.get('name') else location %}
    {{ return({'name': name, 'kind': kind, 'location': location, 'enabled': enabled, 'in_slices': in_slices}) }}
{% endmacro %}


{% macro entry_switch(entry, key, default, label) %}
    {% set text = lakeflow_monitor.render_env_vars(entry.get(key, default) | string) | lower %}
    {% if text not in ('true', 'false') %}
        {% do lakeflow_monitor.raise_error(label ~ 'sets ' ~ key ~ ' to ' ~ text ~ '. Use true or false.') %}
    {% endif %}
    {{ return(text == 'true') }}
{% endmacro %}


{# Where a source is, as text. Tags become a JSON object. #}
{% macro source_location(kind, value, label) %}
    {% if kind == 'tags' %}
        {% if value is not mapping or not value %}
            {% do lakeflow_monitor.raise_error(label ~ 'needs tag names and values, such as {tags: {monitored: "true"} }.') %}
        {% endif %}
        {% set tags = {} %}
        {% for key, wanted in value.items() %}
            {% set text = wanted | lower if wanted is boolean else '' if wanted is none else wanted | string %}
            {% do tags.update({key | string: lakeflow_monitor.render_env_vars(text)}) %}
        {% endfor %}
        {{ return(tojson(tags, sort_keys=true)) }}
    {% endif %}

    {% set location = lakeflow_monitor.render_env_vars(value) | trim if value is string else '' %}
    {% if not location %}
        {% do lakeflow_monitor.raise_error(label ~ 'needs one text value for ' ~ kind ~ '. Quote it, and give each source its own entry.') %}
    {% elif kind == 'pipeline_id' %}
        {% if not lakeflow_monitor.is_pipeline_id(location) %}
            {% do lakeflow_monitor.raise_error(label ~ 'has a malformed id. Copy the pipeline ID from its page: it is 36 characters, '
                ~ 'such as 01234567-89ab-cdef-0123-456789abcdef.') %}
        {% endif %}
        {{ return(location | lower) }}
    {% elif kind not in ('files', 'delta_path') %}
        {% set parts = lakeflow_monitor.name_parts(location) %}
        {% if not parts or (kind == 'tables' and (parts | length == 1 or '*' in parts[:-2] | join)) %}
            {% do lakeflow_monitor.raise_error(label ~ 'has a malformed name. Write catalog.schema.table or schema.table, with backticks '
                ~ 'around a part that holds a dot. Only tables takes *, and not in the catalog.') %}
        {% elif kind != 'tables' and '*' in location %}
            {% do lakeflow_monitor.raise_error(label ~ 'has a pattern. Use the key tables for it.') %}
        {% endif %}
    {% endif %}
    {{ return(location) }}
{% endmacro %}


{% macro is_pipeline_id(text) %}
    {{ return(modules.re.fullmatch('[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}', text) is not none) }}
{% endmacro %}
