-- Each pipeline's usage in pipeline_costs is what the bill has for it.
{{ lakeflow_monitor.audit_only() }}
{{ config(enabled=false) if not lakeflow_monitor.has_billing() }}

with billed as (
    select
        usage_rows.usage_metadata.dlt_pipeline_id as pipeline_id,
        cast(sum(usage_rows.usage_quantity) as double) as usage_quantity
    from {{ lakeflow_monitor.pipeline_usage() }}
    group by 1
),

reported as (
    select
        pipeline_id,
        sum(usage_quantity) as usage_quantity
    from {{ ref('lakeflow_monitor', 'pipeline_costs') }}
    group by 1
)

select
    coalesce(billed.pipeline_id, reported.pipeline_id) as pipeline_id,
    'the usage equals the bill' as failed_check
from billed
full join reported on billed.pipeline_id = reported.pipeline_id
where abs(coalesce(billed.usage_quantity, 0) - coalesce(reported.usage_quantity, 0)) > 1e-6
