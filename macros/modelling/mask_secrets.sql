{# The text with each password, token and key replaced by three stars. An exception often quotes a connection string. #}
{% macro mask_secrets(text) -%}
    {%- set masked = namespace(sql=text) -%}
    {%- for patterns, replacement in lakeflow_monitor.secret_patterns() -%}
        {%- set masked.sql = lakeflow_monitor.regex_replace(masked.sql, '(?i)' ~ patterns | join('|'), replacement) -%}
    {%- endfor -%}
    {{ masked.sql }}
{%- endmacro %}


{#
    Three passes, each of patterns and their replacement. A group is what stays. Groups repeat only a bounded number of
    times, since Java's engine would otherwise run out of stack on a long message.
#}
{% macro secret_patterns() %}
    {% set name = '(?:pass(?:word|wd|phrase)|_pass|pwd|secret|credentials?|[a-z0-9][_-]?token|auth[.]user[.]info'
        ~ '|(?:api|access|account|private|secret|shared|storage|encryption|subscription)[_. -]?key(?:[_-]?id)?'
        ~ '|fs[.]azure[.][\\w.]{0,60}(?:secret|token|key|sas)[\\w.]{0,99})' %}
    {% set quote = '\\\\?["\']' %}
    {% set quoted = '(?:\\\\"[^"]*"|"[^"\\\\]*(?:\\\\.[^"\\\\]*){0,50}"|\'[^\']*\'|[{][^}]*[}])' %}

    {% set between_marks = [
        '(://[^\\s/:@;]{0,200}:|jdbc:oracle:[a-z]+:[^\\s/@]{1,200}/)(?:[^\\s/;]{1,200}|[^\\s\\d/][^\\s;@]{0,200})(@)',
        '(https?://)[\\w-]{20,200}(@)',
        '(; ?' ~ name ~ '=)[^;\\n{"\'][^;\\n]{0,99}(;)',
        '(<' ~ name ~ '>)[^<]+(<)',
    ] %}
    {% set after_a_name = [
        '([?&][a-z_-]{0,40}(?:' ~ name ~ '|token|signature|sig|key)(?:=|%3d))[^\\s&]+',
        '((?:' ~ name ~ '|token)(?:' ~ quote ~ ' ?[:=]|\\s{0,9}(?:=>?|->))\\s{0,9}|' ~ name ~ '(?:: ?| )|identified by )' ~ quoted,
        '([(] ?["\'][\\w.]{0,99}(?:' ~ name ~ '|token)["\'], ?)' ~ quoted,
        '(' ~ name ~ '["\']?\\s{0,9}(?:=>?|->|%3d)\\s{0,9}|token=|--' ~ name ~ ' )[^\\s;]+',
        '(' ~ name ~ '["\']? ?: ?)[^\\s;,>)]+',
        '(authorization["\']?[:=] ?["\']?(?:basic|bearer|token|sharedkey) )[^\\s"\']+',
        '((?:bearer|token:) )[\\w.~+/=-]{15,}',
    ] %}
    {% set by_their_form = [
        '\\b(?:(?:dapi|dose)[0-9a-f]{32}|(?-i:A[KS]IA[0-9A-Z]{16})|gh[pousr]_\\w{30,}|xox[abprs]-[\\w-]{10,})',
        '\\beyJ[\\w-]{10,999}[.][\\w-]+[.][\\w-]+',
        '(BEGIN [A-Z ]{0,20}PRIVATE KEY-----)[^-]+',
    ] %}
    {{ return([(between_marks, '$1$3$5$7***$2$4$6$8'), (after_a_name, '$1$2$3$4$5$6$7***'), (by_their_form, '$1***')]) }}
{% endmacro %}
