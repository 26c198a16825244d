{# Key tables: the names that match a pattern, as {found, failure}. The monitor's own models never match. #}
{% macro find_tables(pattern) %}
    {% set parts = lakeflow_monitor.name_parts(pattern) %}
    {% set listing = adapter.dispatch('list_tables', 'lakeflow_monitor')(parts[:-2], parts[-2]) %}
    {% set own = [] %}
    {% for node in graph.nodes.values() if node.resource_type in ('model', 'seed') and node.package_name == 'lakeflow_monitor' %}
        {% if parts | length == 2 or parts[0] | lower == (node.database or parts[0]) | lower %}
            {% do own.append((node.schema | lower, node.alias | lower)) %}
        {% endif %}
    {% endfor %}

    {% set found = [] %}
    {% for schema, name in listing.tables if lakeflow_monitor.is_like(schema, parts[-2]) and lakeflow_monitor.is_like(name, parts[-1]) %}
        {% if (schema | lower, name | lower) not in own and '__inbox' not in name %}
            {% set written = [] %}
            {% for part in parts[:-2] + [schema, name] %}
                {% do written.append('`' ~ part | replace('`', '``') ~ '`' if modules.re.search('[.`"]', part) else part) %}
            {% endfor %}
            {% do found.append(written | join('.')) %}
        {% endif %}
    {% endfor %}
    {{ return({'found': found | sort, 'failure': listing.failure}) }}
{% endmacro %}


{% macro is_like(name, pattern) %}
    {{ return(modules.re.fullmatch('(?i)' ~ modules.re.escape(pattern) | replace('\\*', '.*'), name) is not none) }}
{% endmacro %}


{% macro spark__list_tables(catalog, schema_pattern) %}
    {% set listing = {'tables': [], 'failure': none} %}
    {% set schemas = [schema_pattern] %}
    {% if '*' in schema_pattern %}
        {% set shown = lakeflow_monitor.spark_show('schemas' ~ (' in ' ~ lakeflow_monitor.quoted(catalog) if catalog else '')) %}
        {% do listing.update({'failure': shown.failure}) %}
        {% do schemas.clear() %}
        {% for row in shown.rows if lakeflow_monitor.is_like(row.values() | first, schema_pattern) %}
            {% do schemas.append(row.values() | first) %}
        {% endfor %}
    {% endif %}
    {% for schema in schemas %}
        {% set shown = lakeflow_monitor.spark_show('tables in ' ~ lakeflow_monitor.quoted(catalog + [schema])) %}
        {% do listing.update({'failure': listing.failure or shown.failure}) %}
        {% for row in shown.rows if not row.isTemporary %}
            {% do listing.tables.append((schema, row.tableName)) %}
        {% endfor %}
    {% endfor %}
    {{ return(listing) }}
{% endmacro %}


{# A script does not return the rows of a show command, so it only finds out whether the command works. #}
{% macro spark_show(what) %}
    {% set failure = lakeflow_monitor.attempt_command('show ' ~ what).failure %}
    {{ return({'rows': [] if failure else lakeflow_monitor.fetch('show ' ~ what), 'failure': failure}) }}
{% endmacro %}


{% macro duckdb__list_tables(catalog, schema_pattern) %}
    {% set rows = lakeflow_monitor.fetch('select table_schema, table_name from information_schema.tables where lower(table_catalog) = lower('
        ~ (lakeflow_monitor.literal(catalog[0]) if catalog else 'current_database()') ~ ')') %}
    {% set tables = zip(rows | map(attribute='table_schema'), rows | map(attribute='table_name')) | list %}
    {{ return({'tables': tables, 'failure': none}) }}
{% endmacro %}
