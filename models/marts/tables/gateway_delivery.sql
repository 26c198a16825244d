-- One row per gateway table and paired ingestion pipeline: has what the gateway staged reached the table?
{{ config(grants=lakeflow_monitor.grants()) }}

with tables as (
    select
        tables.pipeline_id,
        tables.table_name,
        statuses.status,
        tables.rows_output,
        tables.rows_upserted,
        tables.rows_deleted
    from {{ ref('int_lakeflow__tables') }} as tables
    inner join {{ ref('int_lakeflow__table_status') }} as statuses
        on tables.pipeline_id = statuses.pipeline_id and tables.table_name = statuses.table_name
)

select
    deliveries.gateway_id,
    deliveries.gateway_table_name,
    deliveries.pipeline_id,
    deliveries.table_name,
    staged.status as gateway_status,
    delivered.status,
    coalesce(staged.rows_upserted, 0) + coalesce(staged.rows_deleted, 0) as rows_staged,
    deliveries.last_staged_at,
    deliveries.last_delivered_at,
    deliveries.waiting_since,
    case
        when delivered.table_name is not null
            then coalesce(delivered.rows_output, 0) + coalesce(delivered.rows_upserted, 0) + coalesce(delivered.rows_deleted, 0)
    end as rows_delivered,
    deliveries.lag_seconds,
    pipelines.pipeline_name,
    pipelines.owner
from {{ ref('int_lakeflow__delivery_status') }} as deliveries
inner join tables as staged
    on deliveries.gateway_id = staged.pipeline_id and deliveries.gateway_table_name = staged.table_name
left join tables as delivered
    on deliveries.pipeline_id = delivered.pipeline_id and deliveries.table_name = delivered.table_name
left join {{ ref('int_lakeflow__pipelines') }} as pipelines on deliveries.pipeline_id = pipelines.pipeline_id
