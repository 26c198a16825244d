{% macro inbox_columns() %}
    {% set columns = dict(lakeflow_monitor.archive_columns(), **lakeflow_monitor.reject_columns()) %}
    {% do columns.pop('loaded_at') %}
    {{ return(columns) }}
{% endmacro %}


{# Creates the scratch table of one collection, and gives its name. #}
{% macro open_inbox(archive, is_first_load) %}
    {{ return(adapter.dispatch('open_inbox', 'lakeflow_monitor')(archive, is_first_load)) }}
{% endmacro %}

{# It lives for one build, in which checkpoints and statistics would be a third of the cost of each small read. #}
{% macro spark__open_inbox(archive, is_first_load) %}
    {% set inbox = lakeflow_monitor.own_inbox(archive) %}
    {% set columns = lakeflow_monitor.inbox_columns().items() | map('join', ' ') | join(', ') %}
    {% do lakeflow_monitor.execute_write('create table ' ~ inbox ~ ' (' ~ columns ~ ") using delta "
        ~ "tblproperties ('delta.checkpointInterval' = '100000', 'delta.dataSkippingNumIndexedCols' = '0')") %}
    {{ return(inbox) }}
{% endmacro %}

{# It is temporary, except in a first load, where it goes on to be the archive. A killed one may have left it behind. #}
{% macro duckdb__open_inbox(archive, is_first_load) %}
    {% set in_schema = archive.incorporate(path={'identifier': archive.identifier ~ '__inbox'}) %}
    {% set inbox = in_schema if is_first_load else 'lakeflow_inbox' %}
    {% set create %}
        drop table if exists {{ in_schema }};
        create or replace {{ 'table' if is_first_load else 'temp table' }} {{ inbox }} as
        {{ lakeflow_monitor.no_rows(lakeflow_monitor.inbox_columns()) }}
    {% endset %}
    {% do lakeflow_monitor.execute_write(create) %}
    {{ return(inbox) }}
{% endmacro %}


{# Spark and Databricks: the inbox of this command. #}
{% macro own_inbox(archive) %}
    {{ return(archive.incorporate(path={'identifier': archive.identifier ~ '__inbox_' ~ invocation_id[:8]})) }}
{% endmacro %}


{#
    Drops the inboxes of earlier builds, and gives the names of the sources that those died reading whole. A build that
    is still running then fails loudly, where a shared inbox would let it skip events.
#}
{% macro clear_old_inboxes(archive) %}
    {% set listing = 'show tables in ' ~ archive.without_identifier() ~ ' like ' ~ lakeflow_monitor.literal(archive.identifier ~ '__inbox_*') %}
    {% set too_large = [] %}
    {% for table in (lakeflow_monitor.fetch(listing) if target.type != 'duckdb' else []) %}
        {% set inbox = archive.incorporate(path={'identifier': table.tableName}) %}
        {% do too_large.extend(lakeflow_monitor.unfinished_whole_reads(inbox)) %}
        {% do lakeflow_monitor.execute_write('drop table if exists ' ~ inbox) %}
    {% endfor %}
    {{ return(too_large) }}
{% endmacro %}


{# Removes every copy of the raw events. A file's findings go with its events, so it cannot pass for read without them. #}
{% macro close_inbox(inbox) %}
    {% set reader = lakeflow_monitor.reader_table() %}
    {% do lakeflow_monitor.execute_write('drop table if exists ' ~ inbox ~ ('; delete from ' ~ reader ~ ' where failure is null' if reader else '')) %}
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
{% macro arrivals(inbox, clock) %}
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
        from {{ inbox }}
        where source_name is not null
        group by 1, 2, 3
        order by 1, 2, 3
    {% endset %}
    {% set rows = lakeflow_monitor.fetch(query) %}
    {% set excluded_ids = rows | selectattr('excluded_count') | map(attribute='pipeline_id') | select | unique | list %}
    {{ return({'rows': rows, 'by_source': dict(rows | groupby('source_name', case_sensitive=true)), 'excluded_ids': excluded_ids}) }}
{% endmacro %}
