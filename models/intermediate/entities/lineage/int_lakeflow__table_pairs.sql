-- One row per gateway table and paired ingestion pipeline: the table that it becomes there, if that is known.
{{ config(materialized='ephemeral') }}

with tables as (
    select
        pipeline_id,
        table_name,
        max(last_started_at) as last_started_at,
        case when count(left_out_at) = count(*) then min(left_out_at) end as left_out_at,
        {{ lakeflow_monitor.bare_name('table_name') }} as bare_name,
        count(*) over (partition by pipeline_id, {{ lakeflow_monitor.bare_name('table_name') }}) as namesakes
    from {{ ref('int_lakeflow__flows') }}
    where not is_helper
    group by pipeline_id, table_name
)

select
    pairs.gateway_id,
    pairs.pipeline_id,
    pairs.observed_until,
    staged.table_name as gateway_table_name,
    delivered.table_name,
    -- A gateway that has taken the table up again since may know of a newer change to the pipeline.
    coalesce(delivered.left_out_at > coalesce(staged.last_started_at, {{ lakeflow_monitor.from_micros(0) }}), false) as is_taken_out
from {{ ref('int_lakeflow__gateway_pairs') }} as pairs
inner join tables as staged on pairs.gateway_id = staged.pipeline_id
-- The two logs may put a table in different schemas. A bare name serves where it is unambiguous.
left join tables as delivered
    on
        pairs.pipeline_id = delivered.pipeline_id
        and staged.bare_name = delivered.bare_name
        and (staged.table_name = delivered.table_name or (staged.namesakes = 1 and delivered.namesakes = 1))
