{# Local time is a number here: seconds since the epoch, plus the zone's offset. #}

{% macro epoch_seconds(timestamp) -%}
    cast(floor({{ lakeflow_monitor.micros(timestamp) }} / 1e6) as bigint)
{%- endmacro %}


{# The seconds that the zone is ahead of UTC, at so many seconds since the epoch. The zone must be a known one. #}
{% macro utc_offset(seconds, zone) -%}
    {{ return(adapter.dispatch('utc_offset', 'lakeflow_monitor')(seconds, zone)) }}
{%- endmacro %}

{% macro spark__utc_offset(seconds, zone) -%}
    (unix_seconds(from_utc_timestamp(timestamp_seconds({{ seconds }}), {{ zone }})) - ({{ seconds }}))
{%- endmacro %}

{% macro duckdb__utc_offset(seconds, zone) -%}
    (cast(epoch(timezone({{ zone }}, to_timestamp({{ seconds }}))) as bigint) - ({{ seconds }}))
{%- endmacro %}


{# The day that an instant falls on in the zone, counted from the epoch. #}
{% macro local_day(timestamp, zone) -%}
    {%- set seconds = lakeflow_monitor.epoch_seconds(timestamp) -%}
    floor(({{ seconds }} + {{ lakeflow_monitor.utc_offset(seconds, zone) }}) / 86400)
{%- endmacro %}


{# Whether the text is the name of a time zone. An offset such as UTC+2 is none, since engines differ over its sign. #}
{% macro is_time_zone(text) -%}
    {{ return(adapter.dispatch('is_time_zone', 'lakeflow_monitor')(text)) }}
{%- endmacro %}

{% macro spark__is_time_zone(text) -%}
    ({{ text }} rlike '^[A-Z][A-Za-z0-9]{2,}$|^[A-Z][A-Za-z]+/' and try_cast('2000-01-01 00:00:00 ' || {{ text }} as timestamp) is not null)
{%- endmacro %}

{% macro duckdb__is_time_zone(text) -%}
    (regexp_matches({{ text }}, '^[A-Z][A-Za-z0-9]{2,}$|^[A-Z][A-Za-z]+/') and {{ text }} in (select zones.name from pg_timezone_names() as zones))
{%- endmacro %}


{# An instant for a sentence: 2026-03-01 06:00 UTC. #}
{% macro time_text(timestamp) -%}
    {%- set seconds = lakeflow_monitor.epoch_seconds(timestamp) -%}
    cast({{ lakeflow_monitor.utc_day(timestamp) }} as string)
    || ' ' || lpad(cast(cast(floor({{ seconds }} % 86400 / 3600) as int) as string), 2, '0')
    || ':' || lpad(cast(cast(floor({{ seconds }} % 3600 / 60) as int) as string), 2, '0') || ' UTC'
{%- endmacro %}
