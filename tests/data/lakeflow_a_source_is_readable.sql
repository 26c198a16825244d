-- Fails the build when no source could be read. The alerts are built all the same, and say which.
-- depends_on: {{ ref('lakeflow_monitor', 'event_archive') }}
{{ lakeflow_monitor.after_alerts() }}

select
    'No source could be read. Mend or enable one in lakeflow_sources.' as failed_check,
    min(reason) as reason
from {{ lakeflow_monitor.upstream('int_lakeflow__collection_state') }}
having count(*) > 0 and not bool_or(status in ('ok', 'empty'))
