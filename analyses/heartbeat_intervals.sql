-- The measured gap between each gateway flow's heartbeats, beside the interval that the gateway is set to.
select
    gateways.pipeline_name,
    flows.flow_name,
    flows.gap_seconds as measured_seconds,
    gateways.configured_heartbeat_seconds as configured_seconds,
    statuses.heartbeat_seconds as assumed_seconds
from {{ ref('int_lakeflow__flow_heartbeats') }} as flows
inner join {{ ref('int_lakeflow__pipelines') }} as gateways on flows.pipeline_id = gateways.pipeline_id
inner join {{ ref('int_lakeflow__pipeline_status') }} as statuses on flows.pipeline_id = statuses.pipeline_id
order by gateways.pipeline_name, flows.flow_name
