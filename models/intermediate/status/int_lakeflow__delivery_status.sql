-- One row per gateway table and paired ingestion pipeline: since when has a staged change waited to reach the table?
{{ config(materialized='table') }}

with paired_tables as (
    select
        pairs.gateway_id,
        pairs.pipeline_id,
        pairs.observed_until,
        pairs.gateway_table_name,
        pairs.table_name,
        delivered.max_lag_seconds,
        staged.last_change_at as last_staged_at,
        staged.is_current and delivered.is_current is not false and not pairs.is_taken_out as is_wanted,
        -- A run that finished took up all that was staged, even if no row changed.
        case
            when delivered.is_current and delivered.is_finished then delivered.last_report_at else delivered.last_change_at
        end as last_delivered_at
    from {{ ref('int_lakeflow__table_pairs') }} as pairs
    inner join {{ ref('int_lakeflow__tables') }} as staged
        on pairs.gateway_id = staged.pipeline_id and pairs.gateway_table_name = staged.table_name
    left join {{ ref('int_lakeflow__tables') }} as delivered
        on pairs.pipeline_id = delivered.pipeline_id and pairs.table_name = delivered.table_name
),

waits as (
    select
        tables.pipeline_id,
        tables.gateway_id,
        tables.gateway_table_name,
        -- Within the hour of the last delivery, only the last change is known to have come after it.
        min(case
            when hours.first_change_at <= tables.last_delivered_at then hours.last_change_at else hours.first_change_at
        end) as waiting_since
    from paired_tables as tables
    inner join {{ ref('int_lakeflow__flows') }} as flows
        on tables.gateway_id = flows.pipeline_id and tables.gateway_table_name = flows.table_name
    inner join {{ ref('int_lakeflow__flow_hours') }} as hours
        on flows.pipeline_id = hours.pipeline_id and flows.flow_name = hours.flow_key
    where
        tables.is_wanted and not hours.is_after_clock
        and hours.last_change_at > coalesce(tables.last_delivered_at, {{ lakeflow_monitor.from_micros(0) }})
    group by tables.pipeline_id, tables.gateway_id, tables.gateway_table_name
)

select
    tables.gateway_id,
    tables.pipeline_id,
    tables.gateway_table_name,
    tables.table_name,
    tables.max_lag_seconds,
    tables.last_staged_at,
    tables.last_delivered_at,
    waits.waiting_since,
    {{ lakeflow_monitor.add_seconds('waits.waiting_since', 'tables.max_lag_seconds') }} as lagging_since,
    case
        when tables.table_name is not null
            then greatest({{ lakeflow_monitor.seconds_between('waits.waiting_since', 'tables.observed_until') }}, 0)
    end as lag_seconds
from paired_tables as tables
left join waits
    on
        tables.pipeline_id = waits.pipeline_id
        and tables.gateway_id = waits.gateway_id
        and tables.gateway_table_name = waits.gateway_table_name
