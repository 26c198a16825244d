{#
    A table that cannot be rebuilt, and that collection, an operation or the command writes to. The model only declares
    its columns. The table is created once and never replaced, not even by --full-refresh, and gains any column that
    the model comes to declare. Building the one marked `meta.collects` runs collection.
#}
{% materialization lakeflow_ledger, default %}
    {% set relation = this.incorporate(type='table') %}
    {% set existing = load_cached_relation(this) %}
    {% set meta = config.get('meta') or {} %}

    {% do lakeflow_monitor.run_all_hooks(pre_hooks) %}
    {% if existing is none %}
        {% if config.get('contract').enforced %}
            {% do get_assert_columns_equivalent(sql) %}
        {% endif %}
        {% do lakeflow_monitor.execute_write(lakeflow_monitor.create_table(relation, sql, meta.get('cluster_by'), keep=true)) %}
        {% do adapter.cache_added(relation) %}
    {% elif get_columns_in_query(sql) | reject('in', get_columns_in_query('select * from ' ~ relation)) | list %}
        {% do lakeflow_monitor.add_missing_columns(relation, lakeflow_monitor.column_types(sql)) %}
    {% endif %}
    {% set outcome = lakeflow_monitor.collect(relation) if meta.get('collects') and not flags.EMPTY else 'OK' %}
    {{ return(lakeflow_monitor.finish_table(relation, existing, outcome)) }}
{% endmaterialization %}


{# The columns of a query that gives no rows, with their types. The engine is asked, since drivers name types in their own ways. #}
{% macro column_types(query) %}
    {% set types %}
        select
            {%- for name in get_columns_in_query(query) %}
            typeof(declared.{{ name }}) as {{ name }}{{ ',' if not loop.last }}
            {%- endfor %}
        from (select 1) as one_row
        left join (
            {{ query }}
        ) as declared on true
    {% endset %}
    {{ return(lakeflow_monitor.fetch(types)[0]) }}
{% endmacro %}


{% macro add_missing_columns(relation, columns) %}
    {% set stored = get_columns_in_query('select * from ' ~ relation) %}
    {% for name, type in columns.items() if name not in stored %}
        {% do lakeflow_monitor.execute_write('alter table ' ~ relation ~ ' add column ' ~ name ~ ' ' ~ type) %}
    {% endfor %}
{% endmacro %}


{# A project's config outranks a package's, and a blanket `+materialized: table` or `+full_refresh` would empty what is kept. #}
{% macro require_materialization(name) %}
    {% if execute and model.resource_type == 'model' and model.config.materialized != name %}
        {% do lakeflow_monitor.raise_error(model.name ~ ' must stay materialized as ' ~ name ~ '. Remove the config that makes it '
            ~ model.config.materialized ~ '.') %}
    {% elif execute and name == 'incremental' and model.config.full_refresh is not false %}
        {% do lakeflow_monitor.raise_error(model.name ~ ' cannot be rebuilt. Remove the config that sets its full_refresh.') %}
    {% endif %}
{% endmacro %}
