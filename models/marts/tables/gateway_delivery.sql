-- One row per gateway table and paired ingestion pipeline: has what the gateway staged reached the table?
with pairs as (
    select
        gateways.pipeline_id as gateway_id,
        ingestion.pipeline_id,
        ingestion.observed_until
    from {{ ref('int_lakeflow__pipelines') }} as ingestion
    inner join {{ ref('int_lakeflow__pipelines') }} as gateways
        on lower(ingestion.paired_gateway) in (lower(gateways.pipeline_id), lower(gateways.pipeline_name))
    where gateways.is_gateway and not ingestion.is_gateway
),

tables as (
    select
        *,
        {{ lakeflow_monitor.bare_name('table_name') }} as bare_name,
        count(*) over (partition by pipeline_id, {{ lakeflow_monitor.bare_name('table_name') }}) as namesakes
    from {{ ref('table_progress') }}
),

sides as (
    select
        pairs.gateway_id,
        pairs.pipeline_id,
        pairs.observed_until,
        staged.table_name as gateway_table_name,
        delivered.table_name,
        staged.status as gateway_status,
        delivered.status,
        staged.last_change_at as last_staged_at,
        coalesce(staged.rows_upserted, 0) + coalesce(staged.rows_deleted, 0) as rows_staged,
        coalesce(delivered.rows_output, 0) + coalesce(delivered.rows_upserted, 0) + coalesce(delivered.rows_deleted, 0)
            as rows_delivered,
        -- A run that finished took up all that was staged, even if no row changed.
        case when delivered.status = 'complete' then delivered.last_report_at else delivered.last_change_at end
            as last_delivered_at
    from pairs
    inner join tables as staged on pairs.gateway_id = staged.pipeline_id
    -- The two logs may put a table in different schemas. A bare name serves where it is unambiguous.
    left join tables as delivered
        on
            pairs.pipeline_id = delivered.pipeline_id
            and staged.bare_name = delivered.bare_name
            and (staged.table_name = delivered.table_name or (staged.namesakes = 1 and delivered.namesakes = 1))
),

waiting as (
    select
        sides.pipeline_id,
        sides.gateway_id,
        sides.gateway_table_name,
        -- Within the hour of the last delivery, only the last change is known to have come after it.
        min(case
            when hours.first_change_at <= sides.last_delivered_at then hours.last_change_at else hours.first_change_at
        end) as waiting_since
    from sides
    inner join {{ ref('int_lakeflow__flows') }} as flows
        on sides.gateway_id = flows.pipeline_id and sides.gateway_table_name = flows.table_name
    inner join {{ ref('int_lakeflow__flow_hours') }} as hours
        on flows.pipeline_id = hours.pipeline_id and flows.flow_name = hours.flow_key
    where hours.last_change_at > coalesce(sides.last_delivered_at, {{ lakeflow_monitor.from_micros(0) }})
    group by sides.pipeline_id, sides.gateway_id, sides.gateway_table_name
)

select
    sides.gateway_id,
    sides.gateway_table_name,
    sides.pipeline_id,
    sides.table_name,
    sides.gateway_status,
    sides.status,
    sides.rows_staged,
    sides.last_staged_at,
    sides.last_delivered_at,
    waiting.waiting_since,
    case when sides.table_name is not null then sides.rows_delivered end as rows_delivered,
    case
        when sides.table_name is not null
            then greatest({{ lakeflow_monitor.seconds_between('waiting.waiting_since', 'sides.observed_until') }}, 0)
    end as lag_seconds
from sides
left join waiting
    on
        sides.pipeline_id = waiting.pipeline_id
        and sides.gateway_id = waiting.gateway_id
        and sides.gateway_table_name = waiting.gateway_table_name
