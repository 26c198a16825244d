{#
    No row if the table was refreshed within so many hours of the clock. Otherwise one, which says why not.
    It reads the marts that analysts are granted, and without a ref: dbt skips a model only for a test whose parents all
    lie above that model, and the monitor's own build would select a test that had one of ours for a parent.
#}
{% test is_fresh(model, table_name=none, hours=none) %}
    {% set parts = lakeflow_monitor.name_parts(table_name | string | trim | lower) if table_name is not none else [] %}
    {% if execute and (not parts or hours is none) %}
        {% do lakeflow_monitor.raise_error('is_fresh needs the name of a table and a number of hours, as in '
            ~ 'arguments: {table_name: main.sales.orders, hours: 24}.') %}
    {% endif %}
    {% set name = lakeflow_monitor.literal(parts | join('.')) %}
    {% set allowed_hours = lakeflow_monitor.parse_number('hours', hours) if execute else 0 %}
    {% set clock = lakeflow_monitor.wall_clock() %}
    {% set progress = lakeflow_monitor.own_relation('table_progress') if execute else none %}

    {% if execute and adapter.get_relation(progress.database, progress.schema, progress.identifier) is none %}
    select
        {{ name }} as table_name,
        cast(null as timestamp) as last_refreshed_at,
        {{ lakeflow_monitor.literal('The monitor has not been built here: there is no ' ~ progress ~ '.') }} as reason
    {% else %}
    with namesakes as (
        select
            lower(replace(tables.table_name, '`', '')) as table_name,
            tables.pipeline_id,
            tables.phase,
            tables.status,
            tables.flow_count,
            tables.failed_at,
            tables.last_refreshed_at,
            tables.observed_until,
            pipelines.is_retired,
            pipelines.is_continuous,
            coalesce({{ lakeflow_monitor.is_listed('pipelines.environment', 'non_production') }}, false) as is_copy,
            case when pipelines.is_continuous then lags.backlog_seconds end as backlog_seconds
        from {{ progress }} as tables
        inner join {{ lakeflow_monitor.upstream('run_health') }} as pipelines on tables.pipeline_id = pipelines.pipeline_id
        left join {{ lakeflow_monitor.upstream('table_lag') }} as lags
            on tables.pipeline_id = lags.pipeline_id and tables.table_name = lags.table_name
        -- A gateway only stages a table's changes. Its ingestion pipeline writes the table.
        where
            not tables.is_gateway
            and {{ lakeflow_monitor.bare_name("replace(tables.table_name, '`', '')") }} = {{ lakeflow_monitor.bare_name(name) }}
    ),

    -- A copy outside production answers only to its whole name, and only where production has no such table.
    matches as (
        select * from namesakes
        where table_name = {{ name }} or (not is_copy and {{ lakeflow_monitor.has_suffix('table_name', '.' ~ parts | join('.')) }})
        qualify rank() over (order by is_copy asc, coalesce(is_retired, false) asc) = 1
    ),

    -- Of the pipelines that have written a table, the last one speaks for it.
    latest as (
        select * from matches
        qualify row_number() over (order by last_refreshed_at desc nulls last, pipeline_id asc) = 1
    ),

    verdicts as (
        select
            case when found.name_count = 1 then latest.table_name else {{ name }} end as table_name,
            case when found.name_count = 1 then latest.last_refreshed_at end as last_refreshed_at,
            case
                when found.name_count = 0
                    then 'No log has a table of this name.' || coalesce(' Give one of these in full, if it is meant: ' || known.names || '.', '')
                when found.name_count > 1 then 'Several tables have this name. Give one in full: ' || found.names || '.'
                when latest.last_refreshed_at is null then 'The log shows no refresh of it. Its status is ' || latest.status || '.'
                when latest.is_continuous and latest.phase = 'snapshot' and latest.status != 'complete' then 'Its snapshot has not finished.'
                -- The last refresh may be that of another of its flows.
                when latest.phase = 'streaming' and latest.flow_count > 1 and latest.failed_at is not null
                    then 'One of its flows failed at ' || {{ lakeflow_monitor.time_text('latest.failed_at') }} || ', and has not recovered.'
                {%- if lakeflow_monitor.setting('as_of') %}
                when latest.last_refreshed_at > {{ clock }}
                    then 'The monitor was built after lakeflow_as_of, and knows only of a later refresh.'
                {%- endif %}
                when
                    {{ lakeflow_monitor.seconds_between('latest.last_refreshed_at', clock) }} + coalesce(latest.backlog_seconds, 0)
                    > {{ allowed_hours * 3600 }}
                    then concat_ws(
                        ' ',
                        'It was last refreshed at ' || {{ lakeflow_monitor.time_text('latest.last_refreshed_at') }}
                        || coalesce(
                            ', with a backlog of ' || {{ lakeflow_monitor.duration_text('nullif(latest.backlog_seconds, 0)') }}, ''
                        )
                        || ', and may be {{ allowed_hours }} h old at most. Its status is ' || latest.status || '.',
                        'The monitor has seen its log up to ' || {{ lakeflow_monitor.time_text('latest.observed_until') }} || '.'
                    )
            end as reason
        from (
            select count(distinct table_name) as name_count, {{ lakeflow_monitor.name_list('table_name') }} as names from matches
        ) as found
        cross join (select nullif({{ lakeflow_monitor.name_list('table_name') }}, '') as names from namesakes) as known
        left join latest on true
    )

    select
        table_name,
        last_refreshed_at,
        reason
    from verdicts
    where reason is not null
    {% endif %}
{% endtest %}
