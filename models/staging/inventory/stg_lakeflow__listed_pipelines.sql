-- One row per pipeline in the inventory, typed.
{% set shape = {'deleted_micros': 'bigint', 'listed': lakeflow_monitor.inventory_shape('pipelines')} %}

with parsed_rows as (
    select
        pipeline_id,
        workspace_id,
        {{ lakeflow_monitor.parse_json('fields', shape) }} as parsed
    from {{ ref('stg_lakeflow__inventory') }}
    where part = 'pipelines' and pipeline_id is not null
),

pipelines as (
    select
        pipeline_id,
        workspace_id,
        parsed.listed,
        parsed.listed.tags,
        {{ lakeflow_monitor.from_micros('parsed.deleted_micros') }} as deleted_at
    from parsed_rows
)

select
    pipeline_id,
    workspace_id,
    nullif(listed.name, '') as pipeline_name,
    listed.pipeline_type = 'INGESTION_GATEWAY' as is_gateway,
    try_cast(listed.settings.continuous as boolean) as is_continuous,
    try_cast(listed.settings.development as boolean) as is_development,
    try_cast(listed.settings.serverless as boolean) as is_serverless,
    try_cast(listed.configuration['pipelines.gateway.progressEventsEnabled'] as boolean) as has_progress_events,
    {{ lakeflow_monitor.to_count("listed.configuration['pipelines.gateway.progressEventEmitFrequencySeconds']") }} as heartbeat_seconds,
    {{ lakeflow_monitor.tagged_columns('tags') }},
    case when deleted_at <= {{ lakeflow_monitor.wall_clock() }} then deleted_at end as deleted_at
from pipelines
