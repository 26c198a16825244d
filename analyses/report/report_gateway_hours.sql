-- One row per gateway and hour with a report, in the last two days.
select
    hours.pipeline_id,
    {{ lakeflow_monitor.micros('hours.event_hour') }} as hour_at,
    {{ lakeflow_monitor.total("case when hours.phase = 'snapshot' then hours.rows_affected else 0 end") }} as snapshot_rows,
    {{ lakeflow_monitor.total("case when hours.phase = 'snapshot' then 0 else hours.rows_affected end") }} as change_rows
from {{ ref('lakeflow_monitor', 'table_throughput') }} as hours
inner join {{ ref('lakeflow_monitor', 'run_health') }} as gateways on hours.pipeline_id = gateways.pipeline_id and gateways.is_gateway
where hours.event_hour > {{ lakeflow_monitor.report_clock(days_back=2) }}
group by hours.pipeline_id, hours.event_hour
order by hour_at, hours.pipeline_id
