{# The text with each password, token and key replaced by three stars. An exception often quotes a connection string. #}
{% macro mask_secrets(text) -%}
    {%- set name = '(?:pass(?:word|wd|phrase)|pwd|secret|[a-z0-9][_.-]?token|credentials?'
        ~ '|(?:api|access|account|private|secret|shared|storage|encryption)[_. -]?key(?:[_-]?id|[.][a-z0-9.]{1,99})?)' -%}
    {%- set in_address = '([?&](?:[a-z_-]{0,40}(?:' ~ name ~ '|token|signature)|sig|key)=)[^\\s&]+' -%}
    {%- set assigned = '((?:' ~ name ~ '["\']?\\s{0,9}(?:=>?|->|:)|token\\s{0,9}=|token["\']\\s{0,9}:)\\s{0,9})'
        ~ '(?:"[^"]*"|\'[^\']*\'|[{][^}]*[}]|[^\\s;]+)' -%}
    {%- set after_scheme = '(authorization["\']?[:=] ?["\']?[a-z]+ )[^\\s"\']+|((?:bearer|token:) )[\\w.~+/=-]{15,}' -%}
    {%- set before_host = '(?i)(://[^\\s/:@;]{1,200}:|jdbc:oracle:[a-z]+:[^\\s/@]{1,200}/)[^\\s/;]{1,200}@' -%}
    {%- set known_forms = '\\b(?:(?:dapi|dose)[0-9a-f]{32}|A[KS]IA[0-9A-Z]{16}|gh[pousr]_\\w{30,}|xox[abprs]-[\\w-]{10,}'
        ~ '|eyJ[\\w-]{10,999}[.][\\w-]+[.][\\w-]+)|(BEGIN [A-Z ]{0,20}PRIVATE KEY-----)[^-]+' -%}

    {%- set named = lakeflow_monitor.regex_replace(text, '(?i)' ~ [in_address, assigned, after_scheme] | join('|'), '$1$2$3$4***') -%}
    {%- set unnamed = lakeflow_monitor.regex_replace(named, known_forms, '$1***') -%}
    {{ lakeflow_monitor.regex_replace(unnamed, before_host, '$1***@') }}
{%- endmacro %}
