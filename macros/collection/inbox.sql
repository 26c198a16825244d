{% macro inbox_columns() %}
    {% set columns = dict(lakeflow_monitor.archive_columns(), **lakeflow_monitor.reject_columns()) %}
    {% do columns.pop('loaded_at') %}
    {{ return(columns) }}
{% endmacro %}


{# Creates the scratch table of one collection, and gives its name. #}
{% macro open_inbox(archive) %}
    {{ return(adapter.dispatch('open_inbox', 'lakeflow_monitor')(archive)) }}
{% endmacro %}

{#
    Each build has its own, and drops those of builds before it. One that is still running then fails loudly,
    where a shared inbox would let it skip events.
#}
{% macro spark__open_inbox(archive) %}
    {% set prefix = archive.identifier ~ '__inbox_' %}
    {% for left in lakeflow_monitor.fetch('show tables in ' ~ archive.without_identifier() ~ ' like ' ~ lakeflow_monitor.literal(prefix ~ '*')) %}
        {% do lakeflow_monitor.execute_write('drop table if exists ' ~ archive.incorporate(path={'identifier': left.tableName})) %}
    {% endfor %}
    {% set inbox = archive.incorporate(path={'identifier': prefix ~ invocation_id[:8]}) %}
    {% set columns = lakeflow_monitor.inbox_columns().items() | map('join', ' ') | join(', ') %}
    {% do lakeflow_monitor.execute_write('create table ' ~ inbox ~ ' (' ~ columns ~ ') using delta') %}
    {{ return(inbox) }}
{% endmacro %}

{% macro duckdb__open_inbox(archive) %}
    {% do lakeflow_monitor.execute_write('create or replace temp table lakeflow_inbox as ' ~ lakeflow_monitor.no_rows(lakeflow_monitor.inbox_columns())) %}
    {{ return('lakeflow_inbox') }}
{% endmacro %}


{# What the inbox holds, by source and pipeline, and the ids of the pipelines that are excluded by id or by any name. #}
{% macro arrivals(inbox, clock) %}
    {% set excluded = lakeflow_monitor.setting('exclude_pipelines') %}
    {% set query %}
        select
            source_name,
            case when reason is null then pipeline_id end as pipeline_id,
            count(*) as row_count,
            min(reason) as reason,
            min(file_name) as file_name,
            cast(bit_xor(hash(coalesce(reject_id, event_id))) as string) as id_hash,
            {{ lakeflow_monitor.micros('min(event_at)') }} as first_at,
            {{ lakeflow_monitor.micros('max(event_at)') }} as last_at,
            {{ lakeflow_monitor.micros('max(event_at) filter (where event_at <= ' ~ lakeflow_monitor.from_micros(clock) ~ ')') }} as last_past_at,
            count(details) as with_details,
            count(*) filter (
                where {{ lakeflow_monitor.is_among('pipeline_name', excluded) }}
                or {{ lakeflow_monitor.is_among('lower(pipeline_id)', excluded | map('lower') | list) }}
            ) as excluded_count
        from {{ inbox }}
        group by 1, 2
        order by 1, 2
    {% endset %}
    {% set rows = lakeflow_monitor.fetch(query) %}
    {% set excluded_ids = rows | selectattr('excluded_count') | map(attribute='pipeline_id') | select | unique | list %}
    {{ return({'rows': rows, 'by_source': dict(rows | groupby('source_name', case_sensitive=true)), 'excluded_ids': excluded_ids}) }}
{% endmacro %}


{#
    Appends the events that the archive lacks. An event's time is part of it, so only the archive's rows within two days
    of the arrivals are searched: enough for an export in the wrong time zone.
#}
{% macro store_events(archive, inbox, arrivals, excluded_ids, loaded_at) %}
    {% set wanted = arrivals | selectattr('pipeline_id') | rejectattr('pipeline_id', 'in', excluded_ids) | list %}
    {% if wanted %}
        {% set margin = 2 * 86400 * 1000000 %}
        {% set insert %}
            insert into {{ archive }} ({{ lakeflow_monitor.archive_columns() | join(', ') }})
            select
                {{ lakeflow_monitor.archive_columns() | reject('eq', 'loaded_at') | join(', ') }},
                {{ lakeflow_monitor.from_micros(loaded_at) }} as loaded_at
            from {{ inbox }} as arrived
            where
                reason is null
                and {{ lakeflow_monitor.is_among('source_name', wanted | map(attribute='source_name') | unique(true) | list) }}
                and not {{ lakeflow_monitor.is_among('pipeline_id', excluded_ids) }}
                and not exists (
                    select 1 from {{ archive }} as archived
                    where
                        archived.pipeline_id = arrived.pipeline_id
                        and archived.event_id = arrived.event_id
                        and archived.event_at
                        between {{ lakeflow_monitor.from_micros(wanted | map(attribute='first_at') | min | int - margin) }}
                        and {{ lakeflow_monitor.from_micros(wanted | map(attribute='last_at') | max | int + margin) }}
                )
            {{ adapter.dispatch('best_copy_only', 'lakeflow_monitor')(
                inbox, 'details is null, sequence is null, source_name, file_name, event_at') }}
        {% endset %}
        {% do lakeflow_monitor.execute_write(insert) %}
    {% endif %}
{% endmacro %}

{% macro spark__best_copy_only(inbox, preference) -%}
    qualify row_number() over (partition by pipeline_id, event_id order by {{ preference }}) = 1
{%- endmacro %}

{# Ranking only the repeated keys keeps a first load from sorting every whole event. #}
{% macro duckdb__best_copy_only(inbox, preference) -%}
    and arrived.rowid not in (
        select rowid from {{ inbox }}
        where reason is null and hash(pipeline_id, event_id) in (
            select hash(pipeline_id, event_id) from {{ inbox }} group by 1 having count(*) > 1
        )
        qualify row_number() over (partition by pipeline_id, event_id order by {{ preference }}) > 1
    )
{%- endmacro %}


{% macro store_rejects(inbox, arrivals, loaded_at) %}
    {% if arrivals | selectattr('reason') | list %}
        {% set rejects = lakeflow_monitor.own_relation('int_lakeflow__rejects') %}
        {% set insert %}
            insert into {{ rejects }} ({{ lakeflow_monitor.reject_columns() | join(', ') }})
            select reject_id, min(source_name), min(file_name), min(reason), min(raw_text), {{ lakeflow_monitor.from_micros(loaded_at) }}
            from {{ inbox }} as arrived
            where
                reason is not null
                and not exists (select 1 from {{ rejects }} as kept where kept.reject_id = arrived.reject_id)
            group by reject_id
        {% endset %}
        {% do lakeflow_monitor.execute_write(insert) %}
    {% endif %}
{% endmacro %}
