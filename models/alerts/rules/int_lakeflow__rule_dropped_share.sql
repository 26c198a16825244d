-- One row per table whose expectations dropped more of its recent rows than its limit allows.
select
    'dropped_share' as rule,
    promise_severity as severity,
    pipeline_id,
    table_name,
    table_name as subject,
    cast(null as string) as update_id,
    first_drop_at as since,
    reason,
    dropped_share as observed_value,
    max_dropped_share as threshold,
    'share' as unit,
    false as is_silence
from {{ ref('int_lakeflow__drop_status') }}
