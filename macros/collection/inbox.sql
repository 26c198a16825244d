{% macro inbox_columns() %}
    {% set columns = dict(lakeflow_monitor.archive_columns(), **lakeflow_monitor.reject_columns()) %}
    {% do columns.pop('loaded_at') %}
    {{ return(columns) }}
{% endmacro %}


{# A build's rows bear its id. Those with a source_name have arrived, and the others are its claim and its plan. #}
{% macro lasting_inbox_columns() %}
    {{ return(dict(lakeflow_monitor.inbox_columns(), invocation_id='string', source_json='string')) }}
{% endmacro %}


{#
    DuckDB has one writer at a time, and a scratch table. Unity Catalog keeps a dropped table for a week, so elsewhere the
    inbox is one lasting table, which each build takes over and empties.
#}
{% macro inbox(archive) %}
    {{ return(archive.incorporate(path={'identifier': archive.identifier ~ '__inbox'}) if target.type == 'duckdb'
        else lakeflow_monitor.own_relation('int_lakeflow__inbox')) }}
{% endmacro %}


{% macro is_of_this_build() -%}
    invocation_id = {{ lakeflow_monitor.literal(invocation_id) }}
{%- endmacro %}


{# What follows `from` to read the events and rejected rows of this build, as `arrived`. #}
{% macro arrived_rows(inbox) -%}
    {%- if target.type == 'duckdb' -%}
        {{ inbox }} as arrived
    {%- else -%}
        (select * from {{ inbox }} where {{ lakeflow_monitor.is_of_this_build() }} and source_name is not null) as arrived
    {%- endif -%}
{%- endmacro %}


{# Empties the inbox of what any other build left. The same write leaves this build's claim, and its plan of these sources. #}
{% macro open_inbox(archive, sources=[]) %}
    {% set inbox = lakeflow_monitor.inbox(archive) %}
    {% set open %}
        {% if target.type == 'duckdb' %}
        create or replace table {{ inbox }} ({{ lakeflow_monitor.inbox_columns().items() | map('join', ' ') | join(', ') }})
        {% else %}
        insert overwrite {{ inbox }} {{ lakeflow_monitor.plan_rows([none] + sources) }}
        {% endif %}
    {% endset %}
    {% do lakeflow_monitor.execute_write(open) %}
{% endmacro %}


{# Tries these reads in one statement, and gives the outcome of `attempt`. #}
{% macro read_into_inbox(reads, archive) %}
    {% set inbox, events = lakeflow_monitor.inbox(archive), lakeflow_monitor.unseen_events(reads, archive) %}
    {% if target.type == 'duckdb' %}
        {{ return(lakeflow_monitor.attempt(events, into=inbox)) }}
    {% endif %}
    {{ return(lakeflow_monitor.attempt(
        'select *, ' ~ lakeflow_monitor.literal(invocation_id) ~ ' as invocation_id, cast(null as string) as source_json from (' ~ events ~ ') as unseen',
        into=inbox ~ ' (' ~ lakeflow_monitor.lasting_inbox_columns() | join(', ') ~ ')')) }}
{% endmacro %}


{# A build that has lost the inbox to another has lost events with it, and so must not note them as read. #}
{% macro require_claim(archive) %}
    {% set claims %}
        select invocation_id from {{ lakeflow_monitor.inbox(archive) }}
        where {{ lakeflow_monitor.is_of_this_build() }} and source_name is null and source_json is null
    {% endset %}
    {% if target.type != 'duckdb' and not lakeflow_monitor.fetch(claims) %}
        {% do lakeflow_monitor.raise_error('Another build has begun to collect into ' ~ archive ~ ', so this one stops. '
            ~ 'No event is lost. Run one build at a time on a schema.') %}
    {% endif %}
{% endmacro %}


{# Removes every copy of the raw events. A file's findings go with its events, so it cannot pass for read without them. #}
{% macro close_inbox(archive) %}
    {% set inbox, reader = lakeflow_monitor.inbox(archive), lakeflow_monitor.reader_table() %}
    {% do lakeflow_monitor.execute_write('drop table if exists ' ~ inbox if target.type == 'duckdb'
        else 'delete from ' ~ inbox ~ ' where ' ~ lakeflow_monitor.is_of_this_build()) %}
    {% do lakeflow_monitor.execute_write('delete from ' ~ reader ~ ' where failure is null') if reader %}
{% endmacro %}


{# A condition that an event names an excluded pipeline. #}
{% macro is_excluded() -%}
    {%- set excluded = lakeflow_monitor.setting('exclude_pipelines') -%}
    {{ lakeflow_monitor.is_in('pipeline_name', excluded) }} or {{ lakeflow_monitor.is_in('lower(pipeline_id)', excluded | map('lower') | list) }}
{%- endmacro %}


{#
    What the inbox holds: events by source and pipeline, and rejected rows by source and file. Also the ids of the
    pipelines that are excluded by id or by any name.
#}
{% macro arrivals(archive, clock) %}
    {% set query %}
        select
            source_name,
            case when reason is null then pipeline_id end as pipeline_id,
            case when reason is not null then file_name end as rejected_from,
            count(*) as row_count,
            min(reason) as reason,
            min(file_name) as file_name,
            cast(bit_xor(hash(coalesce(reject_id, event_id))) as string) as id_hash,
            {{ lakeflow_monitor.micros('min(event_at)') }} as first_at,
            {{ lakeflow_monitor.micros('max(event_at)') }} as last_at,
            {{ lakeflow_monitor.micros('max(event_at) filter (where event_at <= ' ~ lakeflow_monitor.from_micros(clock) ~ ')') }} as last_past_at,
            count(details) as with_details,
            count(*) filter (where not ({{ lakeflow_monitor.is_json('details') }})) as with_damaged_details,
            count(*) filter (where {{ lakeflow_monitor.is_excluded() }}) as excluded_count
        from {{ lakeflow_monitor.arrived_rows(lakeflow_monitor.inbox(archive)) }}
        group by 1, 2, 3
        order by 1, 2, 3
    {% endset %}
    {% set rows = lakeflow_monitor.fetch(query) %}
    {% set excluded_ids = rows | selectattr('excluded_count') | map(attribute='pipeline_id') | select | unique | list %}
    {{ return({'rows': rows, 'by_source': dict(rows | groupby('source_name', case_sensitive=true)), 'excluded_ids': excluded_ids}) }}
{% endmacro %}
