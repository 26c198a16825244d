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
    What two failures have in common when they have one cause: the class, and the text without ids, numbers and their own
    names. A name that could be an ordinary word counts as one only in quotes.
#}
{% macro cause_key(class, text, pipeline_name, flow_name) -%}
    {%- set bare_name -%}
        case
            when {{ lakeflow_monitor.has_match(pipeline_name, '[-_. 0-9]') }} then {{ pipeline_name }}
            else chr(39) || coalesce({{ pipeline_name }}, '') || chr(39)
        end
    {%- endset -%}
    {%- set without_names -%}
        replace(replace(left({{ text }}, 400), chr(39) || coalesce({{ flow_name }}, '') || chr(39), ''), {{ bare_name }}, '')
    {%- endset -%}
    {%- set varying = '[\\w-]*(?:[0-9]{4}|[0-9a-f]{8})[\\w-]*|\\b[0-9]\\w*|[\\s\\x27]' -%}
    coalesce({{ class }}, '') || '|' || left({{ lakeflow_monitor.regex_replace(without_names, varying, '') }}, 200)
{%- endmacro %}
