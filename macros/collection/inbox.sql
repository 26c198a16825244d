{% macro inbox_columns() %}
    {% set columns = dict(lakeflow_monitor.archive_columns(), **lakeflow_monitor.reject_columns()) %}
    {% do columns.pop('loaded_at') %}
    {{ return(columns) }}
{% endmacro %}


{# The scratch table of this command. DuckDB has one writer at a time, so there it needs no name of its own. #}
{% macro inbox(archive) %}
    {% set suffix = '__inbox' if target.type == 'duckdb' else '__inbox_' ~ invocation_id[:8] %}
    {{ return(archive.incorporate(path={'identifier': archive.identifier ~ suffix})) }}
{% endmacro %}


{% macro open_inbox(archive) %}
    {% set create %}
        create {{ 'or replace' if target.type == 'duckdb' }} table {{ lakeflow_monitor.inbox(archive) }}
        ({{ lakeflow_monitor.inbox_columns().items() | map('join', ' ') | join(', ') }})
        {{ lakeflow_monitor.scratch_layout() if target.type != 'duckdb' }}
    {% endset %}
    {% do lakeflow_monitor.execute_write(create) %}
{% endmacro %}


{# For a table that lives for one build, checkpoints and statistics would be a third of the cost of each small write. #}
{% macro scratch_layout() -%}
    using delta tblproperties ('delta.checkpointInterval' = '100000', 'delta.dataSkippingNumIndexedCols' = '0')
{%- endmacro %}


{#
    Drops the inboxes and plans of earlier builds, and gives the names of the sources that those died reading whole. A
    build that is still running then fails loudly, where a shared inbox would let it skip events.
#}
{% macro clear_old_inboxes(archive) %}
    {% set listing = 'show tables in ' ~ archive.without_identifier() ~ ' like ' ~ lakeflow_monitor.literal(archive.identifier ~ '__inbox_*') %}
    {% set too_large = [] %}
    {% for row in (lakeflow_monitor.fetch(listing) if target.type != 'duckdb' else []) %}
        {% set table = archive.incorporate(path={'identifier': row.tableName}) %}
        {% do too_large.extend(lakeflow_monitor.too_large_sources(table)) if row.tableName.endswith('_plan') %}
        {% do lakeflow_monitor.execute_write('drop table if exists ' ~ table) %}
    {% endfor %}
    {{ return(too_large) }}
{% endmacro %}


{# Removes every copy of the raw events. A file's findings go with its events, so it cannot pass for read without them. #}
{% macro close_inbox(archive) %}
    {% set reader = lakeflow_monitor.reader_table() %}
    {% do lakeflow_monitor.execute_write('drop table if exists ' ~ lakeflow_monitor.inbox(archive)) %}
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
        from {{ lakeflow_monitor.inbox(archive) }}
        group by 1, 2, 3
        order by 1, 2, 3
    {% endset %}
    {% set rows = lakeflow_monitor.fetch(query) %}
    {% set excluded_ids = rows | selectattr('excluded_count') | map(attribute='pipeline_id') | select | unique | list %}
    {{ return({'rows': rows, 'by_source': dict(rows | groupby('source_name', case_sensitive=true)), 'excluded_ids': excluded_ids}) }}
{% endmacro %}
