-- One row per source, as the last collection left it.
-- depends_on: {{ ref('lakeflow_monitor', 'event_archive') }}
{{ config(grants=lakeflow_monitor.grants()) }}

select
    source_name,
    source_kind,
    {{ lakeflow_monitor.mask_secrets('location') }} as location,
    found_by,
    status,
    {{ lakeflow_monitor.mask_secrets('reason') }} as reason,
    status_since,
    last_read_at,
    last_event_at,
    observed_until,
    swept_at,
    collected_at,
    slice_seconds is not null as is_read_in_slices,
    case when swept_at is null then history_read_to end as backfilled_to,
    case when swept_at is not null then history_read_to end as swept_to
from {{ ref('int_lakeflow__collection_state') }}
where status != 'removed'
