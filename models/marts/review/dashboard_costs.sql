-- The rows of pipeline_costs, or none while that is off. A dashboard's query cannot ask whether a view exists.
{{ config(grants=lakeflow_monitor.grants()) }}
{{ lakeflow_monitor.no_rows({
    'pipeline_id': 'string', 'pipeline_name': 'string', 'owner': 'string', 'usage_date': 'date', 'currency_code': 'string',
    'usage_quantity': 'double', 'list_cost': 'double',
}) }}

{% if lakeflow_monitor.has_billing() %}
    union all
    select
        pipeline_id,
        pipeline_name,
        owner,
        usage_date,
        currency_code,
        usage_quantity,
        list_cost
    from {{ ref('int_lakeflow__daily_costs') }}
{% endif %}
