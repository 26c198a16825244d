{#
    An incremental table in one atomic write: a merge on `meta.key`, a replacement with `meta.replaces`, or else an append.
    dbt's own has no merge config that suits all three adapters, and adds up to ten statements a model on Databricks.
#}
{% materialization lakeflow_increment, default %}
    {% set relation = this.incorporate(type='table') %}
    {% set existing = load_cached_relation(this) %}
    {% set meta = config.get('meta') or {} %}
    {% set is_new = not lakeflow_monitor.is_increment() %}

    {% do lakeflow_monitor.start_model(sql, is_new) %}
    {% if is_new or meta.get('replaces') %}
        {% do lakeflow_monitor.execute_write(lakeflow_monitor.create_table(relation, sql, meta.get('cluster_by'), is_merged_into='key' in meta)) %}
    {% elif meta.get('key') %}
        {% set merge %}
            merge into {{ relation }} as stored
            using (
                {{ sql }}
            ) as folded
            on {{ lakeflow_monitor.same_key('stored', 'folded') }}
            when matched then update set *
            when not matched then insert *
        {% endset %}
        {% do lakeflow_monitor.execute_write(merge) %}
    {% else %}
        {% do lakeflow_monitor.execute_write('insert into ' ~ relation ~ ' by name ' ~ sql) %}
    {% endif %}
    {% if meta.get('read_through') %}
        {% do lakeflow_monitor.make_way_for_view(meta.read_through) %}
    {% endif %}
    {{ return(lakeflow_monitor.finish_model(relation, existing, 'REBUILT' if is_new else 'OK')) }}
{% endmaterialization %}
