{#
    A hash of a query plan, which can hold paths and literals and so is never stored. What differs between two runs of one
    query is left out first. Null for no plan, and for one that Spark cut, since the place of the cut moves with the ids.
#}
{% macro plan_hash(plan) -%}
    {%- set noise %}
        - '#\d+L?|plan_id=\d+|[*][(]\d+[)] |CTERelation(?:Def|Ref) \d+'                  # ids of expressions and stages
        - '\blambda [a-z]_\d+|_common_expr_\d+'                                          # numbered variables
        - '@[0-9a-f]{1,16}\b|[$]Lambda[$\d]*/(?:0x)?[0-9a-f]+'                           # addresses of objects
        - '[0-9a-f]{8}(?:[-_]?[0-9a-f]{4}){3}[-_]?[0-9a-f]{12}'                          # UUIDs
        - '\b(?:randn?|uuid|shuffle)[(](?:Some[(])?-?\d+'                                # random seeds
        - '\d+ (?:paths?|files?)\b|\b(?:numFiles|[Vv]ersion)=\d+|Statistics[(][^)\n]*'   # how much a source holds
        - ' Batched: [^\n]*'                                                             # a scan's files and filters, cut to a length
        # The time of the run, which cannot be told from a time in the query.
        - '20[2-9]\d[-/_]?(?:0[1-9]|1[0-2])[-/_]?[0-3]\d(?:[ T/_-]?\d\d(?::?\d\d){0,2}(?:[.]\d+)?)?'
        - '\b(?:1[6-9]|2[0-4])\d{8}(?:\d{3}){0,3}\b'
    {% endset -%}
    case
        when trim({{ plan }}) != '' and not {{ lakeflow_monitor.has_match(plan, '[.]{3} [\\d,]+ more characters|Truncated plan of ') }}
            then left(md5({{ lakeflow_monitor.regex_replace(plan, fromyaml(noise) | join('|'), '') }}), 12)
    end
{%- endmacro %}
