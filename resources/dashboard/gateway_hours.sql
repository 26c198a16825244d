select
    gateways.pipeline_name,
    gateways.owner,
    hours.event_hour as happened_at,
    hours.phase,
    sum(hours.rows_affected) as rows_affected
from table_throughput as hours
inner join run_health as gateways on hours.pipeline_id = gateways.pipeline_id
where gateways.is_gateway and hours.event_hour >= current_timestamp() - interval 30 days
group by gateways.pipeline_name, gateways.owner, hours.event_hour, hours.phase
