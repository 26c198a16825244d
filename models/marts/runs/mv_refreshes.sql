-- One row per planned refresh of a materialized view. Planning events are EVOLVING: their shape may change.
select
    pipeline_id,
    event_id,
    update_id,
    flow_name,
    table_name,
    planned_at,
    technique,
    is_full_recompute,
    reason
from {{ ref('int_lakeflow__refreshes') }}
