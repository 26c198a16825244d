{#
    What the rollups share. Staging appends each load's events, so a late event is simply a new one. A rollup then works
    out again, from scratch, the keys that those events touched, and merges them in. Running twice changes nothing.

    The rollups by hour exist because a continuous update lasts for months: its millions of heartbeats are read only once.

    An event dated after the build's clock is left out, since one such event could hide a silence for as long as its date
    lies ahead. Its key is taken up again at each build, so it counts once the clock reaches it. A key that has only such
    events keeps a row, marked is_after_clock. For the same reason, an earlier lakeflow_as_of gives the verdicts of that moment.
#}

{# The time of the last collection, or lakeflow_as_of. An event dated later counts only once this clock reaches it. #}
{% macro build_clock(state=none) -%}
    {%- set as_of = lakeflow_monitor.setting('as_of') -%}
    {%- set state = ref('int_lakeflow__collection_state') if state is none else state -%}
    {%- if as_of -%}
        {{ lakeflow_monitor.from_micros(as_of) }}
    {%- else -%}
        (select coalesce(max(state.collected_at), {{ lakeflow_monitor.wall_clock() }}) from {{ state }} as state)
    {%- endif -%}
{%- endmacro %}


{#
    A condition for the rows whose key this rollup must work out again: the key of an event that was loaded since its last
    run, that it has not counted yet, or that lies after the clock.
#}
{% macro is_touched(key) -%}
    {%- set events = ref('stg_lakeflow__events') -%}
    {%- set clock = lakeflow_monitor.build_clock() -%}
    {%- if is_incremental() -%}
        {%- set never = lakeflow_monitor.from_micros(-1) -%}
        {%- set loaded_until -%}
            select coalesce(max(rolled.loaded_at), {{ never }}) from {{ this }} as rolled
        {%- endset -%}
        {%- set counted_until -%}
            select least(counted.last_event_at, {{ clock }})
            from (
                select coalesce(max(rolled.last_event_at), {{ never }}) as last_event_at from {{ this }} as rolled
                where not rolled.is_after_clock
            ) as counted
        {%- endset -%}
        {%- set new_events -%}
            {{ events }} as new_events
            where
                new_events.loaded_at > {{ lakeflow_monitor.time_bound(loaded_until) }}
                or new_events.event_at > {{ lakeflow_monitor.time_bound(counted_until) }}
        {%- endset -%}
        ({{ key | join(', ') }}) in (select new_events.{{ key | join(', new_events.') }} from {{ new_events }})
        {%- if 'event_hour' in key %}
        and event_hour >= {{ lakeflow_monitor.time_bound('select min(new_events.event_hour) from ' ~ new_events) }}
        {%- endif -%}
    {%- else -%}
        true
    {%- endif -%}
{%- endmacro %}
