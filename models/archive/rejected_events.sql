-- One row per distinct row that could not be an event.
-- depends_on: {{ ref('lakeflow_monitor', 'event_archive') }}
{{ config(grants=lakeflow_monitor.grants(is_masked=false)) }}

select
    reject_id,
    source_name,
    file_name,
    reason,
    raw_text,
    loaded_at
from {{ ref('int_lakeflow__rejects') }}
