{#
    A lean build (dbt build --selector lean) leaves alone what the last whole build already made from the same code.
    That build left a record: a view with one digest for the project, and one for the compiled SQL of each view.
    "The lean build" in docs/deploying.md has the rules.
#}

{# What the hooks and the models of one command share. Only `graph` outlives a node in dbt's context. #}
{% macro build_notes() %}
    {{ return(graph.setdefault('lakeflow_build', {'is_recorded': false, 'stored': {}, 'built': {}})) }}
{% endmacro %}


{# The hook at the start. The record goes before anything that it describes can change, so a killed build leaves none. #}
{% macro read_build_record() %}
    {% if not execute %}
        {{ return('') }}
    {% endif %}
    {% do graph.pop('lakeflow_build', none) %}
    {% set ids = lakeflow_monitor.built_in_nodes() | map(attribute='unique_id') %}
    {% if lakeflow_monitor.is_root_project() and flags.WHICH != 'test' and ids | select('in', selected_resources) | list %}
        {% set record = load_cached_relation(lakeflow_monitor.build_record()) %}
        {% set is_lean = lakeflow_monitor.is_asked_for('lean') and not flags.FULL_REFRESH %}
        {% set notes = lakeflow_monitor.build_notes() %}
        {% if is_lean or record is not none %}
            {% do notes.update({'is_recorded': true, 'built': {'project': lakeflow_monitor.project_digest()}}) %}
        {% endif %}
        {% if is_lean and record is not none %}
            {% set stored = dict(run_query('select name, digest from ' ~ record).rows | map('list')) %}
            {% do notes.stored.update(stored if stored.get('project') == notes.built.project else {}) %}
        {% endif %}
        {% if record is not none and not notes.stored %}
            {% do lakeflow_monitor.drop_build_record() %}
        {% endif %}
    {% endif %}
{% endmacro %}


{# The hook at the end. After a failure or a part of the project, the next lean build makes everything again. #}
{% macro write_build_record(results) %}
    {% set notes = lakeflow_monitor.build_notes() if execute else {} %}
    {% if notes.is_recorded %}
        {% set succeeded = results | selectattr('status', 'eq', 'success') | map(attribute='node.unique_id') | list %}
        {% if lakeflow_monitor.built_in_nodes() | rejectattr('unique_id', 'in', succeeded) | list %}
            {% do lakeflow_monitor.drop_build_record() if notes.stored %}
        {% elif notes.built != notes.stored %}
            {% set create %}
                create or replace view {{ lakeflow_monitor.build_record() }} as
                select * from (values
                    {%- for name, digest in notes.built | dictsort %}
                    ({{ lakeflow_monitor.literal(name) }}, '{{ digest }}'){{ ',' if not loop.last }}
                    {%- endfor %}
                ) as digests (name, digest)
            {% endset %}
            {% do lakeflow_monitor.execute_write(create) %}
        {% endif %}
    {% endif %}
{% endmacro %}


{% macro build_record() %}
    {% set archive = lakeflow_monitor.own_relation('event_archive') %}
    {{ return(archive.incorporate(path={'identifier': 'int_lakeflow__build_record'}, type='view')) }}
{% endmacro %}


{% macro drop_build_record() %}
    {% do lakeflow_monitor.execute_write('drop view if exists ' ~ lakeflow_monitor.build_record()) %}
{% endmacro %}


{# Whether this is a lean build, and the code and the settings are those of the record. #}
{% macro is_project_unchanged() %}
    {{ return('project' in lakeflow_monitor.build_notes().stored) }}
{% endmacro %}


{# Every model and seed that the scheduled job builds, which the analysts' own are not. #}
{% macro built_in_nodes() %}
    {% set nodes = [] %}
    {% for node in graph.nodes.values() if node.resource_type in ('model', 'seed') and node.package_name == 'lakeflow_monitor' %}
        {% do nodes.append(node) if node.fqn[1] != 'custom' and node.config.materialized != 'ephemeral' %}
    {% endfor %}
    {{ return(nodes) }}
{% endmacro %}


{# A view's own SQL is not enough to go by: `select *` keeps the columns that its parent had when it was made. #}
{% macro project_digest() %}
    {% set parts = [dbt_version] %}
    {% for id, node in graph.nodes | dictsort if node.resource_type in ('model', 'seed') and node.fqn[1] != 'custom' %}
        {% do parts.append([id, node.checksum, node.relation_name, node.config, node.description, node.columns]) %}
    {% endfor %}
    {% for name, generator in lakeflow_monitor | dictsort %}
        {% do parts.append(generator.macro.macro_sql) %}
    {% endfor %}
    {% for name in lakeflow_monitor.setting_defaults() %}
        {% do parts.append(lakeflow_monitor.setting(name)) %}
    {% endfor %}
    {{ return(lakeflow_monitor.digest(tojson(parts, sort_keys=true))) }}
{% endmacro %}


{# The prefix keeps dbt from reading a digest back as a number. #}
{% macro digest(text) %}
    {{ return('md5:' ~ local_md5(text)) }}
{% endmacro %}
