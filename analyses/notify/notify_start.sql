-- One row: when lakeflow-monitor notify first ran. Null if it never has.
select {{ lakeflow_monitor.micros('min(recorded_at)') }} as started_at
from {{ ref('int_lakeflow__notifications') }}
where event = 'started'
