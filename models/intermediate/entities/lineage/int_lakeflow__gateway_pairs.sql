-- One row per ingestion pipeline and the gateway that stages its changes.
select
    gateways.pipeline_id as gateway_id,
    ingestion.pipeline_id,
    ingestion.observed_until
from {{ ref('int_lakeflow__pipelines') }} as ingestion
inner join {{ ref('int_lakeflow__pipelines') }} as gateways
    on lower(ingestion.paired_gateway) in (lower(gateways.pipeline_id), lower(gateways.pipeline_name))
where
    -- One that has logged nothing is taken at the settings' word, so that its fault can explain its partner's.
    (gateways.is_gateway or gateways.first_event_at is null) and not ingestion.is_gateway
    -- A name means the gateway in its own workspace.
    and (lower(ingestion.paired_gateway) = lower(gateways.pipeline_id) or coalesce(ingestion.workspace_id = gateways.workspace_id, true))
