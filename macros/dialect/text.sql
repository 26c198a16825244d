{# Text as a SQL string, whatever it holds. #}
{% macro literal(text) -%}
    {{ return('cast(null as string)' if text is none
        else adapter.dispatch('literal', 'lakeflow_monitor')(text | string)) }}
{%- endmacro %}

{# Spark substitutes ${...} before it parses, so the dollar goes in as an escape. #}
{% macro spark__literal(text) -%}
    '{{ text | replace('\\', '\\\\') | replace("'", "\\'") | replace('${', '\\u0024{') }}'
{%- endmacro %}

{% macro duckdb__literal(text) -%}
    '{{ text | replace("'", "''") }}'
{%- endmacro %}


{# A condition that the column holds one of the texts. #}
{% macro is_in(column, texts) -%}
    {%- if texts -%}
        {{ column }} in ({% for text in texts %}{{ lakeflow_monitor.literal(text) }}{{ ', ' if not loop.last }}{% endfor %})
    {%- else -%}
        false
    {%- endif -%}
{%- endmacro %}


{# The parts of a dotted table name, unquoted. Empty when the name is malformed. #}
{% macro name_parts(name) %}
    {% set part = '`(?:[^`]|``)+`|"(?:[^"]|"")+"|[^.`"]+' %}
    {% set parts = [] %}
    {% if modules.re.fullmatch('(?:' ~ part ~ ')(?:[.](?:' ~ part ~ ')){0,2}', name) %}
        {% for text in modules.re.findall(part, name) %}
            {% do parts.append(text[1:-1] | replace(text[0] * 2, text[0]) if text[0] in '`"' else text) %}
        {% endfor %}
    {% endif %}
    {{ return(parts) }}
{% endmacro %}


{% macro quoted(parts) -%}
    {%- set mark = adapter.quote('x')[0] -%}
    {%- for part in parts %}{{ mark ~ part | replace(mark, mark * 2) ~ mark }}{{ '.' if not loop.last }}{% endfor -%}
{%- endmacro %}


{% macro quoted_table(name) -%}
    {{ lakeflow_monitor.quoted(lakeflow_monitor.name_parts(name)) }}
{%- endmacro %}


{# The first group of a regular expression; null when there is no match. #}
{% macro regex_group(text, pattern) -%}
    nullif(regexp_extract({{ text }}, {{ lakeflow_monitor.literal(pattern) }}, 1), '')
{%- endmacro %}


{% macro has_match(text, pattern) -%}
    {{ return(adapter.dispatch('has_match', 'lakeflow_monitor')(text, lakeflow_monitor.literal(pattern))) }}
{%- endmacro %}

{% macro spark__has_match(text, pattern) -%}
    regexp_like({{ text }}, {{ pattern }})
{%- endmacro %}

{% macro duckdb__has_match(text, pattern) -%}
    regexp_matches({{ text }}, {{ pattern }})
{%- endmacro %}


{# A value of any type as text. An instant keeps its zone, which Spark's own cast leaves out. #}
{% macro as_text(value) -%}
    {{ return(adapter.dispatch('as_text', 'lakeflow_monitor')(value)) }}
{%- endmacro %}

{% macro spark__as_text(value) -%}
    case typeof({{ value }})
        when 'timestamp' then date_format(try_cast(cast({{ value }} as string) as timestamp), 'yyyy-MM-dd HH:mm:ssxxx')
        else cast({{ value }} as string)
    end
{%- endmacro %}

{% macro duckdb__as_text(value) -%}
    cast({{ value }} as string)
{%- endmacro %}


{% macro byte_length(text) -%}
    {{ return(adapter.dispatch('byte_length', 'lakeflow_monitor')(text)) }}
{%- endmacro %}

{% macro spark__byte_length(text) -%}
    octet_length({{ text }})
{%- endmacro %}

{% macro duckdb__byte_length(text) -%}
    strlen({{ text }})
{%- endmacro %}


{# The text with every match of a regular expression replaced. The replacement names a group as $1. #}
{% macro regex_replace(text, pattern, replacement) -%}
    {{ return(adapter.dispatch('regex_replace', 'lakeflow_monitor')(text, pattern, replacement)) }}
{%- endmacro %}

{% macro spark__regex_replace(text, pattern, replacement) -%}
    regexp_replace({{ text }}, {{ lakeflow_monitor.literal(pattern) }}, {{ lakeflow_monitor.literal(replacement) }})
{%- endmacro %}

{% macro duckdb__regex_replace(text, pattern, replacement) -%}
    regexp_replace({{ text }}, {{ lakeflow_monitor.literal(pattern) }}, {{ lakeflow_monitor.literal(replacement | replace('$', '\\')) }}, 'g')
{%- endmacro %}
