{#
    The CTEs from `logged`, the alerts' openings, to `open_notes`. The command's query shares them with
    int_lakeflow__open_notes, since on-call may read only the public models.
#}
{% macro open_notes(alert_notes) %}
    {#- Openings under one lakeflow_as_of are milliseconds apart, and so a little ahead of the clock. #}
    {%- set horizon = lakeflow_monitor.add_seconds(lakeflow_monitor.wall_clock(), 1) %}
    openings as (
        select
            alert_id,
            opened_at,
            closed_at,
            min(opened_at) over (partition by alert_id) as first_opened_at
        from logged
        where opened_at < {{ horizon }}
        qualify row_number() over (partition by alert_id order by opened_at desc, closed_at desc nulls first) = 1
    ),

    notes as (
        select
            openings.alert_id,
            openings.opened_at,
            notes.noted_at,
            coalesce(nullif(trim(notes.noted_by), ''), 'someone') as noted_by,
            nullif(trim(notes.note), '') as note,
            coalesce(notes.is_acknowledgement, false) as is_acknowledgement
        from {{ alert_notes }} as notes
        inner join openings on lower(trim(notes.alert_id)) = lower(openings.alert_id)
        where
            coalesce(openings.closed_at > {{ lakeflow_monitor.wall_clock() }}, true)
            -- Neither a row without a time nor one dated far ahead can take every later opening.
            and coalesce(notes.noted_at, openings.first_opened_at) between openings.opened_at and {{ horizon }}
    ),

    open_notes as (
        select
            *,
            is_acknowledgement
            and row_number() over (partition by alert_id, is_acknowledgement order by noted_at desc nulls last, noted_by asc) = 1 as has_alert
        from notes
    )
{% endmacro %}


{# Writes one row on an open alert. Under one lakeflow_as_of, it still comes after the opening and the rows before it. #}
{% macro add_note(alert_id, by, note, is_acknowledgement) %}
    {% set notes = lakeflow_monitor.own_relation('alert_notes') %}
    {% set clock = lakeflow_monitor.wall_clock() %}
    {% set insert %}
        insert into {{ notes }} (alert_id, noted_at, noted_by, note, is_acknowledgement)
        select
            history.alert_id,
            greatest({{ clock }}, max(history.opened_at), {{ lakeflow_monitor.add_seconds('max(earlier.noted_at)', '1e-6') }}),
            {{ lakeflow_monitor.literal(by) }},
            {{ lakeflow_monitor.literal(note) }},
            {{ 'true' if is_acknowledgement else 'false' }}
        from {{ lakeflow_monitor.own_relation('alert_history') }} as history
        left join {{ notes }} as earlier
            on history.alert_id = earlier.alert_id and earlier.noted_at < {{ lakeflow_monitor.add_seconds(clock, 1) }}
        where history.alert_id = {{ lakeflow_monitor.literal(alert_id) }} and history.closed_at is null
        group by history.alert_id
    {% endset %}
    {% do lakeflow_monitor.execute_write(insert) %}
{% endmacro %}
