{#
    A timestamp is an instant on Spark, and a UTC reading without a zone on DuckDB. All arithmetic goes through the
    epoch, so that no result depends on the time zone of the connection or the machine.
#}

{% macro micros(timestamp) -%}
    {{ return(adapter.dispatch('micros', 'lakeflow_monitor')(timestamp)) }}
{%- endmacro %}

{% macro spark__micros(timestamp) -%}
    unix_micros({{ timestamp }})
{%- endmacro %}

{% macro duckdb__micros(timestamp) -%}
    epoch_us({{ timestamp }})
{%- endmacro %}


{% macro from_micros(micros) -%}
    {{ return(adapter.dispatch('from_micros', 'lakeflow_monitor')('null' if micros is none else micros)) }}
{%- endmacro %}

{% macro spark__from_micros(micros) -%}
    timestamp_micros(cast({{ micros }} as bigint))
{%- endmacro %}

{% macro duckdb__from_micros(micros) -%}
    make_timestamp(cast({{ micros }} as bigint))
{%- endmacro %}


{% macro utc_day(timestamp) -%}
    {{ return(adapter.dispatch('utc_day', 'lakeflow_monitor')(timestamp)) }}
{%- endmacro %}

{% macro spark__utc_day(timestamp) -%}
    date_from_unix_date(cast(floor(unix_seconds({{ timestamp }}) / 86400) as int))
{%- endmacro %}

{% macro duckdb__utc_day(timestamp) -%}
    cast({{ timestamp }} as date)
{%- endmacro %}


{% macro utc_hour(timestamp) -%}
    {{ return(adapter.dispatch('utc_hour', 'lakeflow_monitor')(timestamp)) }}
{%- endmacro %}

{% macro spark__utc_hour(timestamp) -%}
    timestamp_micros(unix_micros({{ timestamp }}) - pmod(unix_micros({{ timestamp }}), 3600000000))
{%- endmacro %}

{% macro duckdb__utc_hour(timestamp) -%}
    date_trunc('hour', make_timestamp(epoch_us({{ timestamp }})))
{%- endmacro %}


{% macro seconds_between(earlier, later) -%}
    (({{ lakeflow_monitor.micros(later) }} - {{ lakeflow_monitor.micros(earlier) }}) / 1e6)
{%- endmacro %}


{# Null for a step of over 3,000 years, which only an absurd setting gives, and which could overflow. #}
{% macro add_seconds(timestamp, seconds) -%}
    {%- set step -%}
        case when abs({{ seconds }}) < 1e11 then cast(floor(({{ seconds }}) * 1e6 + 5e-1) as bigint) end
    {%- endset -%}
    {{ lakeflow_monitor.from_micros(lakeflow_monitor.micros(timestamp) ~ ' + ' ~ step) }}
{%- endmacro %}


{# The clock of the machine that runs dbt. #}
{% macro now_micros() %}
    {{ return(lakeflow_monitor.to_micros(modules.datetime.datetime.now(modules.pytz.utc))) }}
{% endmacro %}


{# The wall clock when the query runs, or lakeflow_as_of. #}
{% macro wall_clock() -%}
    {{ lakeflow_monitor.from_micros(lakeflow_monitor.setting('as_of') or lakeflow_monitor.micros('now()')) }}
{%- endmacro %}


{# The same, whatever lakeflow_as_of says. #}
{% macro real_clock() -%}
    {{ lakeflow_monitor.from_micros(lakeflow_monitor.micros('now()')) }}
{%- endmacro %}


{# An ISO time, with T or a space. Without a zone it is UTC. Anything else is null, since 01/02/2026 is ambiguous. #}
{% macro to_timestamp(text) -%}
    {{ return(adapter.dispatch('to_timestamp', 'lakeflow_monitor')(
        text, '^(19[7-9][0-9]|2[0-9]{3})-[0-9]{2}-[0-9]{2}[T ][0-9]{2}:[0-9]{2}:[0-9]{2}([.][0-9]+)?',
        '(Z| UTC|[+-][0-9]{2}(:?[0-9]{2})?)$')) }}
{%- endmacro %}

{% macro spark__to_timestamp(text, reading, zone) -%}
    try_cast(case
        when {{ text }} rlike '{{ reading ~ zone }}' then {{ text }}
        when {{ text }} rlike '{{ reading }}$' then {{ text }} || 'Z'
    end as timestamp)
{%- endmacro %}

{% macro duckdb__to_timestamp(text, reading, zone) -%}
    make_timestamp(epoch_us(try_cast(case
        when regexp_matches({{ text }}, '{{ reading ~ zone }}') then {{ text }}
        when regexp_matches({{ text }}, '{{ reading }}$') then {{ text }} || 'Z'
    end as timestamptz)))
{%- endmacro %}


{# The one time that a query gives, for a filter that should skip files. #}
{% macro time_bound(query) -%}
    {{ return(adapter.dispatch('time_bound', 'lakeflow_monitor')(query)) }}
{%- endmacro %}

{% macro default__time_bound(query) -%}
    ({{ query }})
{%- endmacro %}

{# Open-source Delta skips files only by a constant, so there the query is run first. #}
{% macro spark__time_bound(query) -%}
    {%- set micros = lakeflow_monitor.fetch('select ' ~ lakeflow_monitor.micros('(' ~ query ~ ')') ~ ' as micros')[0].micros -%}
    {{ lakeflow_monitor.from_micros(none if micros is none else micros | int) }}
{%- endmacro %}

{% macro databricks__time_bound(query) -%}
    ({{ query }})
{%- endmacro %}
