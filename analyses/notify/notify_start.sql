-- One row: when lakeflow-monitor notify first ran with one routes file. Null if it never has.
select {{ lakeflow_monitor.micros('min(recorded_at)') }} as started_at
from {{ ref('int_lakeflow__notifications') }}
where event = 'started' and routes_digest = {{ lakeflow_monitor.literal(routes_digest | default('')) }}
