{# A measurement read from text. Null unless it lies from 0 to 1e15, so that one absurd value cannot overflow a sum. #}
{% macro to_number(text) -%}
    case when try_cast({{ text }} as double) between 0 and 1e15 then try_cast({{ text }} as double) end
{%- endmacro %}


{# Logs write counts as 12, 12.0 or 1.5E7, and Spark reads only the first as a bigint. #}
{% macro to_count(text) -%}
    cast(floor({{ lakeflow_monitor.to_number(text) }}) as bigint)
{%- endmacro %}


{% macro share(part, whole) -%}
    cast({{ part }} as double) / nullif({{ whole }}, 0)
{%- endmacro %}


{% macro whole_text(number) -%}
    cast(cast(floor({{ number }} + 5e-1) as bigint) as string)
{%- endmacro %}


{# A count for a sentence: 1,250,000. #}
{% macro count_text(number) -%}
    {{ return(adapter.dispatch('count_text', 'lakeflow_monitor')('cast(floor(least(' ~ number ~ ', 9e18) + 5e-1) as bigint)')) }}
{%- endmacro %}

{% macro spark__count_text(count) -%}
    format_number({{ count }}, 0)
{%- endmacro %}

{% macro duckdb__count_text(count) -%}
    format('{:,}', {{ count }})
{%- endmacro %}


{% macro percent_text(share) -%}
    cast(cast(({{ share }}) * 100 as decimal(4, 1)) as string) || '%'
{%- endmacro %}


{# A length of time for a sentence: 45 s, 12 min, 5 h or 3 days. #}
{% macro duration_text(seconds) -%}
    case
        when {{ seconds }} < 120 then {{ lakeflow_monitor.whole_text(seconds) }} || ' s'
        when {{ seconds }} < 7200 then {{ lakeflow_monitor.whole_text('(' ~ seconds ~ ') / 60') }} || ' min'
        when {{ seconds }} < 172800 then {{ lakeflow_monitor.whole_text('(' ~ seconds ~ ') / 3600') }} || ' h'
        else {{ lakeflow_monitor.whole_text('(' ~ seconds ~ ') / 86400') }} || ' days'
    end
{%- endmacro %}


{# A numeric var as a SQL double; null when it is not set. #}
{% macro threshold(name) -%}
    cast({{ lakeflow_monitor.setting(name) if lakeflow_monitor.setting(name) is not none else 'null' }} as double)
{%- endmacro %}
