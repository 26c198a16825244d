{#
    A table that collection writes to. The model only declares its columns. It is created once and never replaced,
    not even by --full-refresh. Building the one marked `meta.collects` runs collection.
#}
{% materialization lakeflow_ledger, default %}
    {% set relation = this.incorporate(type='table') %}
    {% set existing = load_cached_relation(this) %}
    {% set meta = config.get('meta') or {} %}

    {% do lakeflow_monitor.start_model(sql, existing is none) %}
    {% if existing is none %}
        {% do lakeflow_monitor.execute_write(lakeflow_monitor.create_table(relation, sql, meta.get('cluster_by'), keep=true)) %}
    {% endif %}
    {% set outcome = lakeflow_monitor.collect(relation) if meta.get('collects') and not flags.EMPTY else 'OK' %}
    {{ return(lakeflow_monitor.finish_model(relation, existing, outcome)) }}
{% endmaterialization %}
