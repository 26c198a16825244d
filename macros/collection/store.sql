{# Stores the rejected rows, and then, in one write, the events that the archive lacks. #}
{% macro store_arrivals(archive, arrivals, excluded_ids, loaded_at, is_first_load) %}
    {% set inbox = lakeflow_monitor.inbox(archive) %}
    {% do lakeflow_monitor.store_rejects(inbox, loaded_at) if arrivals | selectattr('reason') | list %}
    {% set wanted = arrivals | selectattr('pipeline_id') | rejectattr('pipeline_id', 'in', excluded_ids) | list %}
    {% if wanted %}
        {% set is_wanted %}
            reason is null
            and {{ lakeflow_monitor.is_in('source_name', wanted | map(attribute='source_name') | unique(case_sensitive=true) | list) }}
            and not {{ lakeflow_monitor.is_in('pipeline_id', excluded_ids) }}
        {% endset %}
        {% do lakeflow_monitor.execute_write(adapter.dispatch('add_events', 'lakeflow_monitor')(
            archive, inbox, is_wanted, wanted, loaded_at, is_first_load)) %}
    {% endif %}
{% endmacro %}

{% macro spark__add_events(archive, inbox, is_wanted, arrivals, loaded_at, is_first_load) %}
    {{ lakeflow_monitor.insert_unseen(archive, inbox, is_wanted, arrivals, loaded_at) }}
    qualify {{ lakeflow_monitor.copy_rank() }} = 1
{% endmacro %}

{#
    Ranking only the repeated keys saves sorting every whole event. In a first load the inbox takes the place of the
    empty archive, in one transaction, which halves the time and needs far less memory than a copy. Otherwise a cut row
    leaves in the transaction that adds the whole one, and after the tables that have counted it.
#}
{% macro duckdb__add_events(archive, inbox, is_wanted, arrivals, loaded_at, is_first_load) %}
    {% set prune %}
        delete from {{ inbox }} where not ({{ is_wanted }});
        delete from {{ inbox }} where rowid in (
            select rowid from {{ inbox }}
            where hash(pipeline_id, event_id) in (
                select hash(pipeline_id, event_id) from {{ inbox }} group by 1 having count(*) > 1
            )
            qualify {{ lakeflow_monitor.copy_rank() }} > 1
        )
    {% endset %}
    {% do lakeflow_monitor.execute_write(prune) %}
    {% if is_first_load %}
        {% for name in lakeflow_monitor.inbox_columns() | reject('in', lakeflow_monitor.archive_columns()) %}
        alter table {{ inbox }} drop column {{ name }};
        {% endfor %}
        alter table {{ inbox }} add column loaded_at timestamp default {{ lakeflow_monitor.from_micros(loaded_at) }};
        alter table {{ inbox }} alter column loaded_at drop default;
        drop table {{ archive }};
        alter table {{ inbox }} rename to {{ lakeflow_monitor.quoted([archive.identifier]) }}
    {% else %}
        {% set cut_rows = lakeflow_monitor.find_cut_rows(archive, inbox) %}
        {% if cut_rows %}
            {% do lakeflow_monitor.drop_derived_models() %}
            delete from {{ archive }} where rowid in ({{ cut_rows }});
        {% endif %}
        {{ lakeflow_monitor.insert_unseen(archive, inbox, 'true', arrivals, loaded_at) }}
    {% endif %}
{% endmacro %}


{# Of several copies of one event, the most complete is first. #}
{% macro copy_rank() -%}
    row_number() over (
        partition by pipeline_id, event_id
        order by
            details is null, sequence is null, source_name,
            length(concat_ws('', event_type, level, maturity_level, message, error, details)) desc, file_name, event_at
    )
{%- endmacro %}


{#
    An event's time is part of it, so only the archive's rows within two days of the arrivals are searched: enough for
    an export in the wrong time zone.
#}
{% macro insert_unseen(archive, inbox, is_wanted, arrivals, loaded_at) %}
    {% set margin = 2 * 86400 * 1000000 %}
    insert into {{ archive }} ({{ lakeflow_monitor.archive_columns() | join(', ') }})
    select
        {{ lakeflow_monitor.archive_columns() | reject('eq', 'loaded_at') | join(', ') }},
        {{ lakeflow_monitor.from_micros(loaded_at) }} as loaded_at
    from {{ lakeflow_monitor.arrived_rows(inbox) }}
    where
        {{ is_wanted }}
        and not exists (
            select 1 from {{ archive }} as archived
            where
                archived.pipeline_id = arrived.pipeline_id
                and archived.event_id = arrived.event_id
                and archived.event_at
                between {{ lakeflow_monitor.from_micros(arrivals | map(attribute='first_at') | min | int - margin) }}
                and {{ lakeflow_monitor.from_micros(arrivals | map(attribute='last_at') | max | int + margin) }}
        )
{% endmacro %}


{% macro store_rejects(inbox, loaded_at) %}
    {% set rejects = lakeflow_monitor.own_relation('int_lakeflow__rejects') %}
    {% set insert %}
        insert into {{ rejects }} ({{ lakeflow_monitor.reject_columns() | join(', ') }})
        select reject_id, min(source_name), min(file_name), min(reason), min(raw_text), {{ lakeflow_monitor.from_micros(loaded_at) }}
        from {{ lakeflow_monitor.arrived_rows(inbox) }}
        where
            reason is not null
            and not exists (select 1 from {{ rejects }} as kept where kept.reject_id = arrived.reject_id)
        group by reject_id
    {% endset %}
    {% do lakeflow_monitor.execute_write(insert) %}
{% endmacro %}
