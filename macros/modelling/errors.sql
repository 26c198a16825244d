{# Reading the text of an error. #}

{% macro is_traceback(message) -%}
    {{ lakeflow_monitor.has_match(message, 'Traceback [(]most recent call last[)]|\\n +File "') }}
{%- endmacro %}


{# Of a Python traceback, the line that names the error, or else its last. Any other message stays whole. #}
{% macro error_line(message) -%}
    {%- set last_traceback = 'coalesce(' ~ lakeflow_monitor.regex_group(message, '(?s)^.*Traceback [(]most recent call last[)](.*)')
        ~ ', ' ~ message ~ ')' -%}
    case
        when {{ lakeflow_monitor.is_traceback(message) }}
            then coalesce(
                {{ lakeflow_monitor.regex_group(last_traceback, '\\n([\\w.]*(?:Error|Exception)\\b[^\\r\\n]*)') }},
                {{ lakeflow_monitor.regex_group(message, '(?s)^.*\\n[ \\t]*(\\S[^\\r\\n]*)') }},
                {{ message }}
            )
        else {{ message }}
    end
{%- endmacro %}


{# An error for a page: its message, unless that is a traceback, and its root cause where that says something else. #}
{% macro describe_error(message, root_cause) -%}
    case
        when {{ lakeflow_monitor.is_traceback(message) }} then left(coalesce({{ root_cause }}, {{ message }}), 1000)
        else left({{ message }}, 1000) || coalesce(' Cause: ' || left(nullif({{ root_cause }}, {{ message }}), 1000), '')
    end
{%- endmacro %}


{# The text as a sentence that another can follow. #}
{% macro with_full_stop(text) -%}
    {{ text }} || case when right({{ text }}, 1) in ('.', '!', '?') then '' else '.' end
{%- endmacro %}


{# Whether a flow says that it failed because its input did. #}
{% macro blames_upstream(message) -%}
    coalesce({{ lakeflow_monitor.has_match(message, '(?i)upstream[ _](\\w+ )?(has )?fail|fail\\w* (of|in) (\\w+ )?upstream'
        ~ '|defined in the pipeline but could not be resolved') }}, false)
{%- endmacro %}


{#
    What two failures have in common when they have one cause: the text without ids, numbers and the names of their own pipeline,
    flow and table. A name that could be an ordinary word counts as one only in quotes, or after a schema. The path of an
    address matters only where the fault is the pipeline's own. It reads the columns pipeline_name, failed_flow, failed_table and is_own.
#}
{% macro cause_key(text) -%}
    {%- set table = lakeflow_monitor.bare_name("coalesce(failed_table, '?')") -%}
    {%- set plain -%}
        replace(replace({{ lakeflow_monitor.regex_replace('lower(left(' ~ text ~ ', 600))', '[`"\\x27]', "'") }}, '].[', '.'), chr(39) || '.' || chr(39), '.')
    {%- endset -%}
    {%- set without_names -%}
        replace(replace(replace(replace(
            {{ plain }},
            chr(39) || lower(coalesce(failed_flow, '')) || chr(39), ''),
            '.' || {{ table }}, chr(1)),
            chr(39) || {{ table }} || chr(39), ''),
            case
                when {{ lakeflow_monitor.has_match('pipeline_name', '[-_. 0-9]') }} then lower(pipeline_name)
                else chr(39) || lower(coalesce(pipeline_name, '')) || chr(39)
            end, '')
    {%- endset -%}
    {%- set varying = '[\\w.]*\\x01\\w*|[\\w-]*(?:[0-9]{4}|[0-9a-f]{8})[\\w-]*|\\b[0-9]\\w*|[\\s\\x27]' -%}
    {%- set located -%}
        case when is_own then {{ without_names }} else {{ lakeflow_monitor.regex_replace(without_names, '(://[^/\\s]+)/\\S*', '$1') }} end
    {%- endset -%}
    left({{ lakeflow_monitor.regex_replace(located, varying, '') }}, 200)
{%- endmacro %}
