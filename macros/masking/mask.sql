{#
    The text with three stars in place of each secret, and of each value from a user's rows. Masking it again changes nothing.

    A pass is a pattern and its replacement, and a pattern's groups are what stays. Both RE2 and Java must run it in linear
    time, so it keeps two rules. No group repeats without a bound, since Java would run out of stack. A search for the end
    of a value cannot fail, since the end of the text will do. That also masks a message that was cut inside a value.
#}
{% macro mask_secrets(text) -%}
    {%- set masked = namespace(sql=text) -%}
    {%- for pattern, replacement in lakeflow_monitor.row_value_passes() + lakeflow_monitor.secret_passes() -%}
        {%- set masked.sql = lakeflow_monitor.regex_replace(masked.sql, pattern, replacement) -%}
    {%- endfor -%}
    {{ masked.sql }}
{%- endmacro %}


{# A pattern for any text as far as the first of the endings, which is a group. #}
{% macro pattern_up_to(endings) %}
    {{ return('(?s:.*?)(' ~ endings | join('|') ~ ')') }}
{% endmacro %}


{# A pattern for text in quotes, which may hold quotes of its own, escaped or not. #}
{% macro quoted_pattern() %}
    {% set forms %}
        - '\\".*?(?:\\"\B|\z)'                             # inside JSON that is itself in quotes
        - '(?:""\B|".*?(?:[^\\]"\B|\z)){1,9}'              # double quotes
        - '(?:\x27\x27\B|\x27.*?(?:[^\\]\x27\B|\z)){1,9}'  # single quotes
    {% endset %}
    {{ return('(?s:' ~ fromyaml(forms) | join('|') ~ ')') }}
{% endmacro %}
