{# A sum as a bigint. It is null from 1e18 on, so that neither it nor a sum of a few of them can overflow. #}
{% macro total(number) -%}
    cast(try_cast({{ adapter.dispatch('safe_sum', 'lakeflow_monitor')(number) }} as decimal(18, 0)) as bigint)
{%- endmacro %}

{% macro spark__safe_sum(number) -%}
    try_sum({{ number }})
{%- endmacro %}

{% macro duckdb__safe_sum(number) -%}
    sum({{ number }})
{%- endmacro %}


{#
    The value in the row with the lowest or the highest order. Rows without an order are passed over. Rows without a
    value are not, which is where DuckDB's own min_by and max_by differ from Spark's.
#}
{% macro min_by(value, order) -%}
    {{ 'arg_min_null' if target.type == 'duckdb' else 'min_by' }}({{ value }}, {{ order }})
{%- endmacro %}

{% macro max_by(value, order) -%}
    {{ 'arg_max_null' if target.type == 'duckdb' else 'max_by' }}({{ value }}, {{ order }})
{%- endmacro %}


{#
    A median for a window with a frame, which Spark's own `median` refuses. Of two middle values it is the lower. Spark's
    is exact below 10,000 values.
#}
{% macro moving_median(number) -%}
    {{ 'quantile_disc' if target.type == 'duckdb' else 'percentile_approx' }}({{ number }}, 0.5)
{%- endmacro %}


{# An array of the distinct values that are not null, in no order; null when there is none. #}
{% macro distinct_values(value) -%}
    {{ return(adapter.dispatch('distinct_values', 'lakeflow_monitor')(value)) }}
{%- endmacro %}

{% macro spark__distinct_values(value) -%}
    case when count({{ value }}) > 0 then collect_set({{ value }}) end
{%- endmacro %}

{% macro duckdb__distinct_values(value) -%}
    list_distinct(list({{ value }}) filter (where {{ value }} is not null))
{%- endmacro %}


{# The distinct values in order, joined by commas; null when there is none. #}
{% macro join_distinct(text) -%}
    {{ return(adapter.dispatch('join_distinct', 'lakeflow_monitor')(text)) }}
{%- endmacro %}

{% macro spark__join_distinct(text) -%}
    nullif(array_join(array_sort(collect_set({{ text }})), ', '), '')
{%- endmacro %}

{% macro duckdb__join_distinct(text) -%}
    nullif(string_agg(distinct {{ text }}, ', ' order by {{ text }}), '')
{%- endmacro %}
