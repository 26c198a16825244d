-- One row per gateway and hour with a report, in the two days up to the newest event.
select
    hours.pipeline_id,
    {{ lakeflow_monitor.micros('hours.event_hour') }} as hour_at,
    {{ lakeflow_monitor.total("case when hours.phase = 'snapshot' then hours.rows_affected else 0 end") }} as snapshot_rows,
    {{ lakeflow_monitor.total("case when hours.phase = 'snapshot' then 0 else hours.rows_affected end") }} as change_rows
from {{ ref('lakeflow_monitor', 'table_throughput') }} as hours
inner join {{ ref('lakeflow_monitor', 'run_health') }} as gateways on hours.pipeline_id = gateways.pipeline_id and gateways.is_gateway
where
    {{ lakeflow_monitor.add_seconds('hours.event_hour', 172800) }}
    > (select max(sources.last_event_at) from {{ ref('lakeflow_monitor', 'source_status') }} as sources)
group by hours.pipeline_id, hours.event_hour
order by hour_at, hours.pipeline_id
