-- One row per event whose details are not JSON. It is archived and counted, but its state and figures are unknown.
select
    pipeline_id,
    event_id,
    update_id,
    flow_name,
    event_at,
    event_type
from {{ ref('stg_lakeflow__events') }}
where has_damaged_details
