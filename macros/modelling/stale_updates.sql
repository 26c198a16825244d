{#
    How the models of updates stay cheap. An update is settled once five real ones have followed it: neither the clock
    nor a newer update can then change it. A build works out only the stale updates, which are the new and the unsettled
    ones. Whatever could change a settled update makes its whole pipeline stale.
#}

{% macro updates_until_settled() %}
    {{ return(5) }}
{% endmacro %}


{# For int_lakeflow__update_history. A pipeline's oldest unsettled update must stand, since the settled ones rest on it. #}
{% macro stale_updates() %}
    {% if not lakeflow_monitor.is_increment() %}
        {{ return(none) }}
    {% endif %}
    {% set query %}
        with stored as (
            select
                pipeline_id,
                min(started_at) filter (where not is_settled) as unsettled_since,
                min(basis) filter (where not is_settled) as basis
            from {{ this }}
            group by pipeline_id
            having bool_or(is_settled)
        ),

        updates as (
            select pipeline_id, update_key, first_event_at
            from {{ lakeflow_monitor.own_relation('int_lakeflow__update_facts') }}
            where update_key != '' and {{ lakeflow_monitor.is_newly_loaded() }}
            union all
            select pipeline_id, update_id, null from {{ this }} where not is_settled
        )

        select
            updates.pipeline_id,
            updates.update_key,
            min(updates.first_event_at) over (partition by updates.pipeline_id) <= stored.unsettled_since
                or pipelines.observed_until < stored.unsettled_since
                or pipelines.basis != stored.basis as is_whole
        from updates
        left join stored on updates.pipeline_id = stored.pipeline_id
        left join {{ lakeflow_monitor.own_relation('int_lakeflow__pipelines') }} as pipelines on updates.pipeline_id = pipelines.pipeline_id
    {% endset %}
    {{ return(lakeflow_monitor.fetch_stale(query)) }}
{% endmacro %}


{# For a model that folds settled updates: those it has not folded. A pipeline is whole when all of it was revised. #}
{% macro unfolded_updates() %}
    {% set newest = lakeflow_monitor.newest_load(this, 'revised_at') if lakeflow_monitor.is_increment() else none %}
    {% if newest is none %}
        {{ return(none) }}
    {% endif %}
    {% set history = lakeflow_monitor.own_relation('int_lakeflow__update_history') %}
    {% set is_folded = 'is_settled and revised_at <= ' ~ lakeflow_monitor.from_micros(newest) %}
    {% set query %}
        with pipelines as (
            select pipeline_id, bool_or(is_settled) as has_settled, bool_or({{ is_folded }}) as has_folded
            from {{ history }}
            group by pipeline_id
        )

        select
            updates.pipeline_id,
            updates.update_id as update_key,
            not pipelines.has_folded and (
                pipelines.has_settled or updates.pipeline_id in (select pipeline_id from {{ this }} where is_settled)
            ) as is_whole
        from {{ history }} as updates
        inner join pipelines on updates.pipeline_id = pipelines.pipeline_id
        where not ({{ is_folded }})
    {% endset %}
    {{ return(lakeflow_monitor.fetch_stale(query)) }}
{% endmacro %}


{#
    The stale updates as {whole: pipeline ids, updates: rows}, to be written into the model as constants, which every engine
    pushes through views to the scan. None stands for all updates, and so for more than a statement should list.
#}
{% macro fetch_stale(query) %}
    {% set limit = 10000 %}
    {% set rows = lakeflow_monitor.fetch('select distinct pipeline_id, case when is_whole is not true then update_key end as update_key'
        ~ ' from (' ~ query ~ ') as stale order by 1, 2 limit ' ~ limit) %}
    {{ return(none if rows | length == limit else {
        'whole': rows | rejectattr('update_key') | map(attribute='pipeline_id') | list,
        'updates': rows | selectattr('update_key') | list,
    }) }}
{% endmacro %}


{# A condition for the rows of stale updates. Rows without an update, whose key is '', are always stale. #}
{% macro is_stale(stale, update_key) -%}
    {%- if stale is none -%}
        true
    {%- else -%}
        {%- set keys = [] -%}
        {%- for row in stale.updates %}{% do keys.append(row.pipeline_id ~ '|' ~ row.update_key) %}{% endfor -%}
        (
            {{ lakeflow_monitor.is_in(update_key, [''] + stale.updates | map(attribute='update_key') | list) }}
            and ({{ update_key }} = '' or {{ lakeflow_monitor.is_in("pipeline_id || '|' || " ~ update_key, keys) }})
            or {{ lakeflow_monitor.is_in('pipeline_id', stale.whole) }}
        )
    {%- endif -%}
{%- endmacro %}


{# This model's stored rows that still hold. #}
{% macro settled_rows(stale) -%}
    select * from {{ this }} where is_settled and not {{ lakeflow_monitor.is_in('pipeline_id', stale.whole) }}
{%- endmacro %}


{# Later than any before it, even if this machine's clock is behind. Delta cannot read a merge's target in a scalar subquery. #}
{% macro revision_time() -%}
    {%- set newest = lakeflow_monitor.newest_load(this, 'revised_at') if lakeflow_monitor.is_increment() else none -%}
    {{ lakeflow_monitor.from_micros([lakeflow_monitor.now_micros(), (newest or 0) + 1] | max) }}
{%- endmacro %}
