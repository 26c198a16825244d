-- One row per source and pipeline that it has brought.
-- depends_on: {{ ref('lakeflow_monitor', 'event_archive') }}
{{ config(materialized='ephemeral') }}

select
    pipeline.item as pipeline_id,
    state.source_name,
    state.source_kind,
    state.status,
    state.last_event_at,
    state.last_read_at is not null and state.swept_at is null as is_loading_history,
    state.reason,
    -- A source that cannot be read stays at its last reading, whatever the clock says.
    coalesce(
        case when state.status in ('ok', 'empty') then {{ lakeflow_monitor.from_micros(lakeflow_monitor.setting('as_of')) }} end,
        state.observed_until
    ) as observed_until
from {{ ref('int_lakeflow__collection_state') }} as state
{{ lakeflow_monitor.explode("split(state.pipeline_ids, chr(10))", 'pipeline') }}
