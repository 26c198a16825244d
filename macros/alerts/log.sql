{# What the model int_lakeflow__alert_log shares with the hook that reads the user's own rules. #}

{#
    The rest of a query that has the CTEs `conditions` and `endings`: the rows of the log that open, are seen again or close.
    is_last says that nothing which records follows in this build, so that the monitor has finished it.
#}
{% macro alert_log_changes(snoozes, state, is_last) %}
    {% set columns = lakeflow_monitor.condition_columns() %}
    {% set clock = lakeflow_monitor.wall_clock() %}
    {% set is_dated = lakeflow_monitor.setting('as_of') is not none %}
    {% set is_whole = lakeflow_monitor.is_whole_build() %}
    logged as (
        {{ lakeflow_monitor.stored_rows('int_lakeflow__alert_log', lakeflow_monitor.alert_log_columns()) }}
    ),

    -- No row where this build may not record.
    build as (
        select
            {{ clock }} as now_at,
            {{ 'coalesce(past.is_live, false)' if is_dated else 'true' }} as is_live
        from (select max(seen_at) as seen_at, bool_or(is_live) as is_live from logged) as past
        cross join (select max(collected_at) as collected_at from {{ state }} as sources) as collection
        where
            {{ (not flags.EMPTY) | lower }}
            {%- if is_dated %}
            -- A look at the past or the future leaves the history alone.
            and {{ clock }} between coalesce(past.seen_at, {{ clock }}) and {{ lakeflow_monitor.real_clock() }}
            {%- endif %}
            {%- if not is_whole %}
            -- A part of a build knows of nothing new unless the logs have been read since the last record.
            and collection.collected_at between coalesce(past.seen_at, collection.collected_at) and {{ clock }}
            {%- endif %}
    ),

    pairs as (
        select
            {%- for name in columns %}
            conditions.{{ name }},
            {%- endfor %}
            {{ lakeflow_monitor.is_quiet('conditions', snoozes) }} as is_quiet,
            open_rows.recorded_at,
            open_rows.shown_at,
            open_rows.paged_at,
            coalesce(conditions.rule = 'monitor_stale' and open_rows.since < {{ clock }}, false) as was_stale
        from conditions
        left join logged as open_rows on conditions.alert_id = open_rows.alert_id and open_rows.closed_at is null
        -- A part of a build only adds: what it did not build may be empty or old.
        where open_rows.alert_id is null or ({{ is_whole | lower }} and ({{ is_last | lower }} or conditions.rule != 'monitor_stale'))
    ),

    -- Builds under one lakeflow_as_of can open an alert twice, and each opening needs a key of its own.
    taken_times as (
        select
            alert_id,
            {{ lakeflow_monitor.add_seconds('max(recorded_at)', '1e-3') }} as free_at
        from logged
        where recorded_at between {{ clock }} and {{ lakeflow_monitor.add_seconds(clock, 1) }}
        group by alert_id
    ),

    closings as (
        select alert_id, closed_because from endings
        where closed_because is not null and {{ is_whole | lower }}
        union all
        -- A monitor that was stale and is fresh again closes that row, and starts the next.
        select alert_id, 'recovered' as closed_because from pairs
        where was_stale and since >= {{ clock }}
    )

    select
        {%- for name in columns %}
        pairs.{{ name }},
        {%- endfor %}
        coalesce(case when not pairs.was_stale then pairs.recorded_at end, taken_times.free_at, build.now_at) as recorded_at,
        cast(null as timestamp) as closed_at,
        coalesce(pairs.shown_at, case when not pairs.is_quiet then build.now_at end) as shown_at,
        coalesce(pairs.paged_at, case when not pairs.is_quiet and pairs.severity = 'page' then build.now_at end) as paged_at,
        build.now_at as seen_at,
        cast(null as string) as closed_because,
        build.is_live
    from pairs
    left join taken_times on pairs.alert_id = taken_times.alert_id
    cross join build
    where not pairs.was_stale or pairs.since >= build.now_at
    qualify row_number() over (partition by pairs.alert_id order by pairs.severity, pairs.since, pairs.reason) = 1
    union all
    select
        {%- for name in columns %}
        logged.{{ name }},
        {%- endfor %}
        logged.recorded_at,
        greatest(build.now_at, logged.recorded_at) as closed_at,
        logged.shown_at,
        logged.paged_at,
        build.now_at as seen_at,
        closings.closed_because,
        build.is_live
    from logged
    inner join closings on logged.alert_id = closings.alert_id
    cross join build
    where logged.closed_at is null
{% endmacro %}


{# A condition for the log's open rows. A look at the past leaves out those that opened later. #}
{% macro is_open_in_log() -%}
    closed_at is null
    {%- if lakeflow_monitor.setting('as_of') %} and recorded_at < {{ lakeflow_monitor.add_seconds(lakeflow_monitor.wall_clock(), 1) }}{% endif %}
{%- endmacro %}


{# Whether this command collects, and builds every model from there down to the log. Those that may fail may also be left out. #}
{% macro is_whole_build() %}
    {% set above = ['model.lakeflow_monitor.int_lakeflow__alert_log'] if execute else [] %}
    {% for id in above %}
        {% set node = graph.nodes[id] %}
        {% if node.config.on_error != 'continue' and (node.fqn[1] != 'archive' or node.name == 'event_archive') %}
            {% if node.config.materialized != 'ephemeral' and id not in selected_resources %}
                {{ return(false) }}
            {% endif %}
            {% for parent in node.depends_on.nodes if node.name != 'event_archive' and parent.startswith('model.lakeflow_monitor.') %}
                {% do above.append(parent) if parent not in above %}
            {% endfor %}
        {% endif %}
    {% endfor %}
    {{ return(true) }}
{% endmacro %}
