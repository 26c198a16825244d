{#
    The hook that reads the user's own rules, and records their alerts. It is no model, since it must follow theirs, and a ref
    would let one that is missing stop the parser, one that fails skip our alerts, and one that reads `alerts` make a cycle.
    Builds that keep dying before it raise monitor_stale.
#}
{% macro record_extra_alerts(results) %}
    {% set names = lakeflow_monitor.setting('extra_alerts') | unique | list if execute else [] %}
    {% set kept = load_cached_relation(lakeflow_monitor.own_relation('int_lakeflow__extra_alerts')) if names else none %}
    {% if kept is not none %}
        {% set built = results | selectattr('status', 'eq', 'success') | selectattr('node.resource_type', 'eq', 'model')
            | map(attribute='node.name') | list %}
        {% do lakeflow_monitor.note_emptied_rules(kept, names | select('in', built) | list) %}
        {% if 'int_lakeflow__alert_log' in built and not flags.EMPTY %}
            {# On DuckDB an error in one row ends the hook. The build then fails, but the monitor has not stopped. #}
            {% do lakeflow_monitor.log_extra_alerts(kept, [], []) if target.type == 'duckdb' %}
            {% set failed = results | selectattr('status', 'in', ['error', 'skipped']) | map(attribute='node.name') | list %}
            {% do lakeflow_monitor.log_extra_alerts(kept, names, lakeflow_monitor.read_extra_rules(kept, names, failed)) %}
        {% endif %}
    {% endif %}
{% endmacro %}


{# dbt's --empty leaves a rule that finds nothing, until another command builds it. The scheduled job does not. #}
{% macro note_emptied_rules(kept, built) %}
    {% if built %}
        {% do lakeflow_monitor.execute_write('delete from ' ~ kept ~ ' where alert_id is null and ' ~ lakeflow_monitor.is_in('model_name', built)) %}
    {% endif %}
    {% for name in built if flags.EMPTY %}
        {% do lakeflow_monitor.execute_write('insert into ' ~ kept ~ ' (model_name) values (' ~ lakeflow_monitor.literal(name) ~ ')') %}
    {% endfor %}
{% endmacro %}


{# Copies the rules' rows, with a ticket for each problem. Gives the names of the rules that could be read. #}
{% macro read_extra_rules(kept, names, failed) %}
    {% set emptied = lakeflow_monitor.fetch('select model_name from ' ~ kept ~ ' where alert_id is null') | map(attribute='model_name') | list %}
    {% set readable, problems = {}, {} %}
    {% for name in names %}
        {% set relation = lakeflow_monitor.extra_rule_relation(name) %}
        {% set probe %}
            select count(*) filter (where not is_whole) as bad_rows, max(length({{ lakeflow_monitor.row_json('found') }})) as longest
            from ({{ lakeflow_monitor.extra_rule_rows(name, relation) }}) as found
        {% endset %}
        {% set outcome = {'failure': 'Its model did not build.'} if name in failed
            else {'failure': 'It was last built with --empty. Build it again.'} if name in emptied
            else lakeflow_monitor.attempt(probe) %}
        {% if outcome.failure %}
            {% do problems.update({name: 'The rule ' ~ name ~ ' cannot be read, so its alerts stay as they were. It must be a view or a '
                ~ 'table with the columns rule, severity, pipeline_id, reason and since, a timestamp. ' ~ outcome.failure}) %}
        {% else %}
            {% do readable.update({name: relation}) %}
            {% if outcome.rows[0].bad_rows %}
                {% do problems.update({name: outcome.rows[0].bad_rows ~ ' row(s) of the rule ' ~ name ~ ' are left out. Each needs a rule '
                    ~ 'other than monitor_stale, a reason, a since in the years 1000 to 9000, and the severity page or ticket.'}) %}
            {% endif %}
        {% endif %}
    {% endfor %}
    {% for problem in problems.values() %}
        {% do exceptions.warn('lakeflow_monitor: ' ~ problem) %}
    {% endfor %}
    {% do lakeflow_monitor.merge_rows(kept, lakeflow_monitor.extra_alerts(readable, problems, kept), ['alert_id'],
        lakeflow_monitor.extra_alert_columns(), delete_others_if='kept.alert_id is not null') %}
    {{ return(readable | list) }}
{% endmacro %}


{# Records the copied rows of the named rules, and that this build has finished. Only a rule that was read closes its alerts. #}
{% macro log_extra_alerts(kept, names, readable) %}
    {% set log = lakeflow_monitor.own_relation('int_lakeflow__alert_log') %}
    {% set changes %}
        with conditions as (
            select
                {{ lakeflow_monitor.extra_alert_columns() | join(', ') }},
                false as stops_pipeline,
                cast(null as timestamp) as events_until,
                cast(null as string) as settings_digest
            from (
                select {{ lakeflow_monitor.extra_alert_columns() | join(', ') }} from {{ kept }}
                where severity is not null and {{ lakeflow_monitor.is_in('model_name', names) }}
                union all
                select {{ lakeflow_monitor.alert_columns() | join(', ') }}, muted_until, cast(null as string) as model_name
                from {{ lakeflow_monitor.own_relation('int_lakeflow__alert_conditions') }}
                where rule = 'monitor_stale'
            ) as found
        ),

        endings as (
            select
                gone.alert_id,
                case
                    when pipelines.is_retired then 'retired'
                    when pipelines.coverage = 'unreadable' then null
                    when pipelines.coverage != 'read' then 'settings_changed'
                    else 'recovered'
                end as closed_because
            from {{ log }} as gone
            left join {{ lakeflow_monitor.own_relation('int_lakeflow__pipelines') }} as pipelines on gone.pipeline_id = pipelines.pipeline_id
            -- A bad row without a rule may be any of its pipeline's.
            left join {{ kept }} as found
                on gone.model_name = found.model_name and gone.pipeline_id is not distinct from found.pipeline_id
                and (gone.alert_id = found.alert_id or found.rule is null)
            where gone.closed_at is null and found.model_name is null and {{ lakeflow_monitor.is_in('gone.model_name', readable) }}
        ),

        {{ lakeflow_monitor.alert_log_changes(
            lakeflow_monitor.own_relation('alert_snoozes'), lakeflow_monitor.own_relation('int_lakeflow__collection_state'), is_last=true
        ) }}
    {% endset %}
    {% do lakeflow_monitor.merge_rows(log, changes, ['alert_id', 'recorded_at'], lakeflow_monitor.alert_log_columns()) %}
{% endmacro %}
