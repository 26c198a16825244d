{# Where a rule of the user's own is, and its rows as alerts. #}

{# The scheduled job does not parse models/custom. A model that dbt does not know is looked for beside ours, or by its dotted name. #}
{% macro extra_rule_relation(name) %}
    {% for node in graph.nodes.values() if node.resource_type == 'model' and node.name == name and node.relation_name %}
        {{ return(node.relation_name) }}
    {% endfor %}
    {% set parts = lakeflow_monitor.name_parts(name) %}
    {{ return(lakeflow_monitor.quoted(parts) if parts | length > 1
        else lakeflow_monitor.own_relation('alerts').without_identifier() ~ '.' ~ lakeflow_monitor.quoted([name])) }}
{% endmacro %}


{# The columns that a rule may leave out are read from its row as JSON. #}
{% macro extra_rule_rows(name, relation) %}
    select
        {{ lakeflow_monitor.literal(name) }} as model_name,
        cast(given.rule as string) as rule,
        lower(trim(cast(given.severity as string))) as severity,
        cast(given.pipeline_id as string) as pipeline_id,
        {{ lakeflow_monitor.from_micros(lakeflow_monitor.micros('given.since')) }} as since,
        cast(given.reason as string) as reason,
        {{ lakeflow_monitor.row_json('given') }} as fields,
        coalesce(
            cast(given.rule as string) not in ('', 'monitor_stale') and lower(trim(cast(given.severity as string))) in ('page', 'ticket')
            and given.reason is not null
            -- Python, and so the command, knows no time past the year 9999.
            and {{ lakeflow_monitor.micros('given.since') }} between -3.06e16 and 2.218e17,
            false
        ) as is_whole
    from {{ relation }} as given
{% endmacro %}


{# The alerts of the rules that can be read, and a ticket for each problem. A bad row has no severity: it only keeps its alert open. #}
{% macro extra_alerts(readable, problems, kept) %}
    {% set optional = ['alert_id', 'subject', 'pipeline_name', 'table_name', 'owner', 'tier', 'observed_value', 'threshold', 'unit', 'link',
        'workspace_id', 'caused_by', 'first_step', 'affected', 'what_changed'] %}
    {% set texts = lakeflow_monitor.alert_text_columns() + ['what_changed'] %}
    with found as (
        {%- for name, relation in readable.items() %}
        {{ lakeflow_monitor.extra_rule_rows(name, relation) }}
        {{ 'union all' if problems or not loop.last }}
        {%- endfor %}
        {%- for name, problem in problems.items() %}
        select
            {{ lakeflow_monitor.literal(name) }} as model_name,
            'rule_broken' as rule,
            'ticket' as severity,
            cast(null as string) as pipeline_id,
            coalesce(min(since), {{ lakeflow_monitor.wall_clock() }}) as since,
            {{ lakeflow_monitor.literal(problem) }} as reason,
            '{"first_step": "Fix the model that the reason names, and build it again."}' as fields,
            true as is_whole
        from {{ kept }}
        where model_name = {{ lakeflow_monitor.literal(name) }} and rule = 'rule_broken'
        {{ 'union all' if not loop.last }}
        {%- endfor %}
    ),

    parsed as (
        select *, {{ lakeflow_monitor.parse_json('fields', dict.fromkeys(optional)) }} as own from found
    ),

    identified as (
        select
            *,
            md5(concat_ws('|', model_name, rule, pipeline_id, own.table_name, own.subject, own.alert_id)) as extra_id
        from parsed
    ),

    completed as (
        select
            identified.extra_id as alert_id,
            identified.rule,
            case
                when not identified.is_whole then null
                when own.caused_by is null and pipelines.may_page is not false then identified.severity
                else 'ticket'
            end as severity,
            identified.pipeline_id,
            coalesce(own.pipeline_name, pipelines.pipeline_name) as pipeline_name,
            own.table_name,
            coalesce(own.owner, pipelines.owner) as owner,
            coalesce(own.tier, pipelines.tier) as tier,
            case when identified.is_whole then identified.since end as since,
            identified.reason,
            try_cast(own.observed_value as double) as observed_value,
            try_cast(own.threshold as double) as threshold,
            own.unit,
            coalesce(own.link, links.pipeline_url || links.url_query) as link,
            coalesce(own.workspace_id, pipelines.workspace_id) as workspace_id,
            own.caused_by,
            own.first_step,
            own.affected,
            pipelines.environment,
            own.what_changed,
            pipelines.muted_until,
            identified.model_name
        from identified
        left join {{ lakeflow_monitor.own_relation('int_lakeflow__pipelines') }} as pipelines on identified.pipeline_id = pipelines.pipeline_id
        left join {{ lakeflow_monitor.own_relation('int_lakeflow__links') }} as links on identified.pipeline_id = links.pipeline_id
        where pipelines.is_retired is not true
        qualify row_number() over (
            partition by identified.extra_id order by identified.is_whole desc, identified.severity, identified.since, identified.reason
        ) = 1
    )

    select
        {%- for name in lakeflow_monitor.extra_alert_columns() %}
        {{ 'left(' ~ lakeflow_monitor.mask_secrets(name) ~ ', 4000) as ' if name in texts }}{{ name }}
        {{- ',' if not loop.last }}
        {%- endfor %}
    from completed
{% endmacro %}
