-- One row per error or warning, with what kind it is and what to try first.
{{ config(grants=lakeflow_monitor.grants()) }}

select
    pipeline_id,
    pipeline_name,
    event_id,
    update_id,
    flow_name,
    event_at,
    level,
    event_type,
    is_stable,
    message,
    error_class,
    error_message,
    root_cause_class,
    root_cause,
    category,
    first_step,
    owner
from {{ ref('int_lakeflow__errors') }}
