{# What the four rollups share. "Rollups" in docs/architecture.md explains them. #}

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
        ({{ key | join(', ') }}) in (
            select {{ key | join(', ') }}
            from {{ events }}
            cross join (
                select
                    max(loaded_at) as loaded_until,
                    max(case when not is_after_clock then last_event_at end) as counted_until
                from {{ this }}
            ) as progress
            where (loaded_at <= loaded_until and event_at <= counted_until and event_at <= {{ clock }}) is not true
        )
    {%- else -%}
        true
    {%- endif -%}
{%- endmacro %}
